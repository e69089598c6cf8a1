// What the tests of UCT and PUCT share.
#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

#include "baselines/evaluators.h"
#include "baselines/puct.h"
#include "baselines/uct.h"
#include "tests/support/planted_evaluator.h"
#include "tests/support/positions.h"
#include "tests/support/probe_games.h"

namespace mctsnet {

using Floats = std::vector<float>;

/// One move, which ends the game with its reward.
inline GamePtr bandit(const Floats& rewards, float max_return = 1) {
  ScriptedRules::Step step;
  for (const float reward : rewards) {
    step.moves.push_back(
        {.action = static_cast<Action>(step.moves.size()), .rewards = zero_sum(0, reward)});
  }
  const int actions = static_cast<int>(rewards.size());
  return make_game(
      ScriptedRules({.name = "bandit", .actions = actions, .max_return = max_return}, {step}));
}

inline TreeSearchSettings with_budget(int simulations, TreeSearchSettings settings = {}) {
  settings.budget.simulations = simulations;
  return settings;
}

inline Decision decide(const std::unique_ptr<Agent>& agent, StateView state) {
  return agent->decide(turns_at(state))[0];
}

inline std::vector<int> visits_of(const Decision& decision) {
  std::vector<int> visits;
  visits.reserve(decision.policy.size());
  for (const float share : decision.policy) {
    visits.push_back(static_cast<int>(std::lround(share * decision.cost.simulations)));
  }
  return visits;
}

inline double share_of(Action action, const std::vector<Decision>& decisions) {
  return static_cast<double>(std::ranges::count(decisions, action, &Decision::action)) /
         decisions.size();
}

}  // namespace mctsnet
