// Results aggregated over seeds.
#pragma once

#include <vector>

#include "eval/report/stored_run.h"

namespace mctsnet::detail {

struct MeanRow {
  ResultRow result;
  int seeds = 0;
};

/// The runs' rows, matched by their labels. Each figure is the mean over seeds with a 95% t
/// interval, cut to the values that the figure can take. One seed, or seeds that all agree, say
/// nothing of the spread and keep the run's own interval. Runs that share a seed count as one.
std::vector<MeanRow> means_over_seeds(const std::vector<const StoredRun*>& runs);

}  // namespace mctsnet::detail
