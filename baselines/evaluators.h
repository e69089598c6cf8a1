// Evaluators that need no network.
#pragma once

#include "games/evaluator.h"

namespace mctsnet {

/// Uniform priors, and the returns of one uniformly random rollout.
EvaluatorPtr make_rollout_evaluator(GamePtr game);

/// Asks `network` about each position only once, and never forgets. Serves one thread.
EvaluatorPtr make_cached_evaluator(GamePtr game, EvaluatorPtr network);

}  // namespace mctsnet
