#include "report/aggregate.h"

#include <algorithm>
#include <cmath>

namespace mctsnet {
namespace {

double reach_of(const Estimate& estimate) { return (estimate.high - estimate.low) / 2; }

/// Each unit's mean over the seeds. Empty unless all have the same units.
std::optional<UnitResults> shared_units(const Samples& samples) {
  std::optional<UnitResults> mean;
  for (const Sample& sample : samples) {
    if (!sample.units) return std::nullopt;
    const UnitResults own = sample.units();
    if (!mean) mean = {own.identity, std::vector<double>(own.results.size())};
    if (own.results.empty() || own.identity != mean->identity ||
        own.results.size() != mean->results.size()) {
      return std::nullopt;
    }
    for (std::size_t unit = 0; unit < own.results.size(); ++unit)
      mean->results[unit] += own.results[unit] / samples.size();
  }
  return mean;
}

/// The runs of a seed count as one, which is their mean.
Samples one_for_each_seed(const Samples& samples) {
  Samples merged;
  for (const Sample& sample : samples) {
    if (std::ranges::count(merged, sample.seed, &Sample::seed) > 0) continue;
    Samples repeats = samples;
    std::erase_if(repeats, [&](const Sample& other) { return other.seed != sample.seed; });
    Estimate mean;
    for (const Sample& repeat : repeats) {
      mean.value += repeat.estimate.value / repeats.size();
      mean.low += repeat.estimate.low / repeats.size();
      mean.high += repeat.estimate.high / repeats.size();
    }
    merged.push_back(
        {sample.seed, mean, [=] { return shared_units(repeats).value_or(UnitResults()); }});
  }
  return merged;
}

}  // namespace

SeedMean mean_over_seeds(const Samples& samples, const FigureStyle& style) {
  const Samples seeds = one_for_each_seed(samples);
  SeedMean mean{.estimate = seeds.front().estimate};
  for (const Sample& seed : seeds) mean.by_seed.push_back(seed.estimate.value);
  const auto [lowest, highest] = std::ranges::minmax(mean.by_seed);
  if (lowest == highest) return mean;
  mean.estimate = t_interval(mean.by_seed);
  // A figure of unknown kind may well be negative.
  if (lowest >= style.least) mean.estimate.low = std::max(mean.estimate.low, style.least);
  mean.estimate.high = std::min(mean.estimate.high, style.most);
  return mean;
}

std::optional<SeedMean> difference_over_seeds(const Samples& own, const Samples& other) {
  const Samples others = one_for_each_seed(other);
  Samples first;
  Samples second;
  SeedMean difference;
  for (const Sample& sample : one_for_each_seed(own)) {
    const auto paired = std::ranges::find(others, sample.seed, &Sample::seed);
    if (paired == others.end()) continue;
    first.push_back(sample);
    second.push_back(*paired);
    difference.by_seed.push_back(sample.estimate.value - paired->estimate.value);
  }
  if (first.empty()) return std::nullopt;

  double value = difference.by_seed.front();
  const Estimate over_seeds =
      first.size() > 1 ? t_interval(difference.by_seed) : Estimate{value, value, value};
  value = over_seeds.value;
  double reach = reach_of(over_seeds);
  const std::optional<UnitResults> ours = shared_units(first);
  const std::optional<UnitResults> theirs = ours ? shared_units(second) : std::nullopt;
  if (theirs && ours->identity == theirs->identity &&
      ours->results.size() == theirs->results.size()) {
    const Estimate over_units = paired_difference(ours->results, theirs->results);
    value = over_units.value;
    reach = std::hypot(reach, reach_of(over_units));
  } else if (std::ranges::min(difference.by_seed) == std::ranges::max(difference.by_seed)) {
    reach = std::hypot(reach_of(first.front().estimate), reach_of(second.front().estimate));
  }
  difference.estimate = {value, value - reach, value + reach};
  return difference;
}

}  // namespace mctsnet
