// A guess at a game's rules, and the Game in which a search can plan by that guess.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "games/planning_model.h"

namespace mctsnet {

/// All that a world model knows of a position. It need not be one that the rules allow.
struct Scene {
  /// [planes, height, width], 0 or 1, from the mover's side.
  std::vector<std::uint8_t> planes;
  /// [actions], 0 or 1. All 0 once the game is over.
  std::vector<std::uint8_t> legal;
  /// 0 once the game is over.
  int mover = 0;

  bool is_over() const;
};

struct Transition {
  Scene next;
  PlayerValues rewards{};
};

/// Throws InputError if chance is to move, or the game's planes hold more than 0 and 1.
Scene scene_of(const Game& game, StateView state);

/// Throws the same if it meets such a position in a few random games.
void check_predictable(const Game& game);

/// By the true rules.
Transition transition_of(const Game& game, StateView state, Action action);

/// May serve several threads at once.
class WorldModel {
 public:
  virtual ~WorldModel() = default;
  virtual std::vector<Transition> predict(std::span<const Scene> scenes,
                                          std::span<const Action> actions) const = 0;
};

using WorldModelPtr = std::shared_ptr<const WorldModel>;

/// The real position and its legal moves are seen, and all that follows is imagined. An imagined
/// game that outlasts the longest real one ends there, with no reward.
PlanningModel imagine(const GamePtr& real, WorldModelPtr model);

}  // namespace mctsnet
