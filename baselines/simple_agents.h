// The agents that do not search.
#pragma once

#include <memory>

#include "games/agent.h"
#include "games/evaluator.h"
#include "games/solver.h"

namespace mctsnet {

/// Any legal move, uniformly.
std::unique_ptr<Agent> make_random_agent(GamePtr game);

/// Any move that keeps the exact value, uniformly.
std::unique_ptr<Agent> make_perfect_agent(GamePtr game, std::unique_ptr<Solver> solver);

/// A move drawn from the evaluator's prior at `temperature`; at 0, its favourite.
std::unique_ptr<Agent> make_policy_agent(GamePtr game, EvaluatorPtr evaluator,
                                         double temperature = 0, bool has_values = true);

}  // namespace mctsnet
