#pragma once

#include <algorithm>
#include <optional>

#include "games/agent.h"

namespace mctsnet {

/// That of the chosen move, where the search has one: its mean at the root also counts the bad
/// moves that it tried.
inline std::optional<float> expected_value(const Decision& decision) {
  const auto chosen = std::ranges::find(decision.root_moves, decision.action, &RootMove::action);
  const bool is_valued = chosen != decision.root_moves.end() && chosen->value_for_mover;
  return is_valued ? chosen->value_for_mover : decision.value_for_mover;
}

/// For the mover, with a draw as half. Empty if the agent has no opinion, or the game is not simply
/// won, drawn or lost.
inline std::optional<double> win_chance(const GameSpec& spec, const Decision& decision) {
  const std::optional<float> value = expected_value(decision);
  if (!spec.win_draw_loss || !value) return {};
  return (*value + 1) / 2;
}

inline bool gives_up(const GameSpec& spec, const Decision& decision, double resign_below) {
  return decision.resigns ||
         (resign_below > 0 && win_chance(spec, decision).value_or(1) < resign_below);
}

}  // namespace mctsnet
