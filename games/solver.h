// Exact play.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "core/stopwatch.h"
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

void carry(auto& wire, Solution& solution) {
  auto& [values, moves] = solution;
  wire(values, moves);
}

struct SolverLimits {
  /// For one question.
  double seconds = 300;
  /// For one solver's tables.
  int megabytes = 1024;

  std::size_t bytes() const { return static_cast<std::size_t>(megabytes) << 20; }
  bool operator==(const SolverLimits&) const = default;
};

/// A solver reached one of its limits. It never guesses, and can go on with other positions.
class Unsolved : public RunError {
 public:
  using RunError::RunError;
};

/// Holds a solver to its limits.
class SolverBudget {
 public:
  explicit SolverBudget(const SolverLimits& limits) : limits_(limits) {}

  const SolverLimits& limits() const { return limits_; }
  /// Starts the clock for a new question.
  void start() { watch_ = Stopwatch(); }
  /// Counts a node. Throws Unsolved once the time is up, and Interrupted on Ctrl-C.
  void tick() {
    if (++nodes_ % kNodesBetweenChecks == 0) check_time();
  }
  /// Throws Unsolved if tables of this size are more than the limit.
  void require_bytes(std::size_t bytes) const;

 private:
  static constexpr std::uint64_t kNodesBetweenChecks = 1024;

  void check_time() const;

  SolverLimits limits_;
  Stopwatch watch_;
  std::uint64_t nodes_ = 0;
};

/// Both questions may throw Unsolved.
///
/// May remember what it has solved, so each thread needs its own; its answers never depend on it.
class Solver {
 public:
  virtual ~Solver() = default;

  virtual Solution solve(StateView state) = 0;

  /// The game's customary measure of how good the result is for the mover, where it has one. In a
  /// puzzle it is the fewest moves, however many steps are left, and empty if there is no solution.
  virtual std::optional<int> score(StateView /*state*/) { return std::nullopt; }
};

using SolverFactory = std::function<std::unique_ptr<Solver>()>;

/// Makes the game's own solver or, if it has none, a tablebase on the one table for that game.
/// Throws InputError if the game cannot be solved at all.
SolverFactory solvers_for(const GamePtr& game, const SolverLimits& limits = {});

}  // namespace mctsnet
