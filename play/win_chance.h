#pragma once

#include <optional>

#include "games/agent.h"

namespace mctsnet {

/// For the mover, with a draw as half. Empty if the agent has no opinion, or the game is not simply
/// won, drawn or lost.
inline std::optional<double> win_chance(const GameSpec& spec, const Decision& decision) {
  if (!spec.win_draw_loss || !decision.value_for_mover) return {};
  return (*decision.value_for_mover + 1) / 2;
}

inline bool gives_up(const GameSpec& spec, const Decision& decision, double resign_below) {
  return decision.resigns ||
         (resign_below > 0 && win_chance(spec, decision).value_or(1) < resign_below);
}

}  // namespace mctsnet
