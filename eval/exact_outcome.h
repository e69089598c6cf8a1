// What an arena with no openings would count, given endless games.
#pragma once

#include "eval/play_graph.h"

namespace mctsnet {

struct OutcomeChances {
  double first_wins = 0;
  double second_wins = 0;
  double draws = 0;
};

/// Each agent's Decision::policy must be the distribution of its moves: see AgentRandomness.
/// Throws InputError unless the game has two players and is small enough.
OutcomeChances exact_outcome(const Game& game, const AgentFactory& first,
                             const AgentFactory& second, const EnumerationSettings& settings,
                             ThreadPool& pool);

}  // namespace mctsnet
