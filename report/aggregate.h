// Means and differences over seeds, for sweeps, reports and the paper alike.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "report/figures.h"

namespace mctsnet {

/// The result, from 0 to 1, on each position, opening or level of one measurement.
struct UnitResults {
  /// The same for measurements on the same ones.
  std::string identity;
  std::vector<double> results;
};

/// One figure of one run.
struct Sample {
  std::string seed;
  Estimate estimate;
  /// If set, it reads them, which takes time.
  std::function<UnitResults()> units;
};
using Samples = std::vector<Sample>;

struct SeedMean {
  Estimate estimate;
  /// In the order of the samples. Runs that share a seed count as one.
  std::vector<double> by_seed;
};

/// With Student's 95% interval, cut to the values that the figure can take. One seed, or seeds that
/// all agree, say nothing of the spread and keep the run's own interval.
SeedMean mean_over_seeds(const Samples& samples, const FigureStyle& style);

/// `own` less `other`, over the seeds that both have; empty if there are none. Where all were
/// measured on the same units, the seeds' spread says nothing of those, nor theirs of the seeds',
/// and the two variances are added.
std::optional<SeedMean> difference_over_seeds(const Samples& own, const Samples& other);

}  // namespace mctsnet
