// The values that tuning tries for each constant of an agent.
#pragma once

#include "agents/tuned_constants.h"
#include "games/game.h"

namespace mctsnet {

/// Whether the agent has that setting, and all trials could share their networks.
bool can_be_tuned(const Config& agent, const std::string& key);

/// The values to try for each key: the agent's `grid`, and what matters in a puzzle or on a clock.
Json grid_of(const Config& agent, const GameSpec& spec, Purpose purpose);

/// Throws InputError if the grid names a key that the agent lacks, or a value that it refuses.
void check_grid(const Config& agent, const GamePtr& game);

}  // namespace mctsnet
