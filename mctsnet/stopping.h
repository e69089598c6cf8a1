// Stopping as an action. A search whose usual budget is N takes it, softly, once its calls pass N
// times the readout's doubt. It pays kPriceOfBudget / N for each call, and gains what its answer is
// then worth. A trace shows what every moment would have given, so the policy gradient needs no
// samples.
#pragma once

#include "mctsnet/trace.h"

namespace mctsnet::detail {

/// The expected cost, over several N, of `answers` that have a doubt and the values of the moves.
/// Only the doubt gets a gradient, and only from the roots whose label `is_exact`, which is [B].
Tensor cost_of_stopping(const Answers& answers, const Tensor& is_exact);

}  // namespace mctsnet::detail
