// Plots of strength against what it cost.
#pragma once

#include <vector>

#include "report/chart.h"
#include "report/run_groups.h"

namespace mctsnet::detail {

/// Accuracy or Elo against simulations and against time, for `compare`, `accuracy` and `arena`.
/// Groups that differ only in the search's budget are joined by a line.
std::vector<Chart> strength_charts(const Study& study);

}  // namespace mctsnet::detail
