// A way out of loops, for any agent. One that sees only the position, and returns to it, would
// otherwise go round until its steps ran out.
#pragma once

#include <memory>

#include "games/agent.h"

namespace mctsnet {

struct RepeatSettings {
  /// What a move's merit loses for each time that the game has been where it leads.
  double penalty = 0;
  /// Whether merit is the search's value of the move, and not the log of its share of the policy.
  bool by_value = false;
};

/// Plays the agent's own move unless that repeats a position, and then the one of greatest merit.
std::unique_ptr<Agent> avoid_repeats(GamePtr game, std::unique_ptr<Agent> agent,
                                     const RepeatSettings& settings);

}  // namespace mctsnet
