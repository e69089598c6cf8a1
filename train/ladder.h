// Fixed opponents, against which a run's strength can be followed without a solver.
#pragma once

#include <vector>

#include "core/json.h"
#include "eval/arena.h"

namespace mctsnet {

struct Ladder {
  /// Of each rung's rollout UCT. 0 stands for a random player.
  std::vector<int> simulations;
  ArenaSettings arena;

  /// The score by opponent; in a puzzle, the share of levels "solved".
  Json climb(const GamePtr& game, const AgentFactory& agent, ThreadPool& pool) const;
};

}  // namespace mctsnet
