// Plots of what was measured during training.
#pragma once

#include <vector>

#include "report/chart.h"
#include "report/run_groups.h"

namespace mctsnet::detail {

/// Validation accuracy and loss by step, and the kept model's accuracy by simulations, with a
/// series for each group that trained.
std::vector<Chart> learning_charts(const Study& study);

}  // namespace mctsnet::detail
