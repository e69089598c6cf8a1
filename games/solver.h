// Exact play.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "games/game.h"

namespace mctsnet {

struct MoveValue {
  Action action = 0;
  /// The move's reward and the value of what follows.
  float value_for_mover = 0;
};

struct Solution {
  PlayerValues values{};
  /// Every legal move, ascending. None if the game is over or chance moves.
  std::vector<MoveValue> moves;

  /// The moves that keep the value.
  std::vector<Action> best_moves() const;
  /// Whether some move does not.
  bool allows_error() const { return best_moves().size() < moves.size(); }
};

/// May remember what it has solved, so each thread needs its own; its answers never depend on it.
class Solver {
 public:
  virtual ~Solver() = default;

  virtual Solution solve(StateView state) = 0;

  /// The game's customary measure of how good the result is for the mover, where it has one.
  virtual std::optional<int> score(StateView /*state*/) { return std::nullopt; }
};

using SolverFactory = std::function<std::unique_ptr<Solver>()>;

/// Makes the game's own solver or, if it has none, readers of one shared tablebase, which is
/// built on first use.
SolverFactory solvers_for(const GamePtr& game);

}  // namespace mctsnet
