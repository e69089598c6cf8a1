// Evaluators that need no network, and those that wrap others.
#pragma once

#include "games/evaluator.h"
#include "games/solver.h"

namespace mctsnet {

/// The evaluator's answer. Throws RunError if it holds a number that is not finite, as a diverged
/// network's does: every comparison with it would be false, and the first move would win.
Evaluations evaluate_checked(const Evaluator& evaluator, const GameSpec& spec,
                             const States& positions, std::span<const std::uint64_t> seeds);
void check_finite(const Evaluations& evaluations);

/// Uniform priors, and the returns of one uniformly random rollout.
EvaluatorPtr make_rollout_evaluator(GamePtr game);

/// Exact values, and priors that are uniform over the best moves. May throw Unsolved.
EvaluatorPtr make_exact_evaluator(GamePtr game, SolverFactory solvers);

/// The priors of one evaluator with the values of another. It is a network only if both are.
EvaluatorPtr make_combined_evaluator(EvaluatorPtr priors, EvaluatorPtr values);

/// Uniform priors, with the values of `values`.
EvaluatorPtr make_uniform_prior_evaluator(GamePtr game, EvaluatorPtr values);

/// Asks `network` about each position only once, and never forgets. Serves one thread.
EvaluatorPtr make_cached_evaluator(GamePtr game, EvaluatorPtr network);

}  // namespace mctsnet
