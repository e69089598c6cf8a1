// What the Go Text Protocol needs of a game besides its rules. The game's first actions are its
// cells by rows, with the protocol's own texts; seat 0 is Black.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "games/state.h"

namespace mctsnet {

struct GtpRules {
  int size = 0;
  /// Empty in a game that has none.
  std::optional<double> komi;
  /// The same stones with `player` to move, as a controller may ask at any time.
  std::function<State(StateView, int player)> with_turn_of;
  /// Such as "B+3.5", at the controller's komi. Empty if the board does not tell.
  std::function<std::string(StateView, double komi)> score_text;
  /// The position after a move that we forbid, if other rules allow it. May be null.
  std::function<std::optional<State>(StateView, int action)> by_other_rules{};
};

}  // namespace mctsnet
