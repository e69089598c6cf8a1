// Evaluators that need no network.
#pragma once

#include "games/evaluator.h"

namespace mctsnet {

/// The evaluator's answer. Throws RunError if it holds a number that is not finite, as a diverged
/// network's does: every comparison with it would be false, and the first move would win.
Evaluations evaluate_checked(const Evaluator& evaluator, const GameSpec& spec,
                             const States& positions, std::span<const std::uint64_t> seeds);

/// Uniform priors, and the returns of one uniformly random rollout.
EvaluatorPtr make_rollout_evaluator(GamePtr game);

/// Asks `network` about each position only once, and never forgets. Serves one thread.
EvaluatorPtr make_cached_evaluator(GamePtr game, EvaluatorPtr network);

}  // namespace mctsnet
