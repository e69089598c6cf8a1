#include "eval/statistics.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include <boost/math/distributions/students_t.hpp>

#include "core/error.h"

namespace mctsnet {
namespace {

constexpr double kZ = 1.959964;
constexpr double kTail = 0.025;

}  // namespace

Estimate bounded_mean(std::span<const double> samples, double least, double most,
                      std::int64_t independent) {
  check(!samples.empty(), "there is a sample");
  const auto count = static_cast<double>(samples.size());
  const double units = independent > 0 ? static_cast<double>(independent) : count;

  if (const auto [lowest, highest] = std::ranges::minmax(samples); lowest == highest) {
    // Another result may still have any probability that would let N draws in a row miss it.
    const double unseen = 1 - std::pow(kTail, 1 / units);
    return {.value = lowest,
            .low = lowest - (unseen * (lowest - least)),
            .high = lowest + (unseen * (most - lowest))};
  }
  const double mean = std::accumulate(samples.begin(), samples.end(), 0.0) / count;
  double variance = 0;
  for (const double sample : samples) variance += (sample - mean) * (sample - mean) / count;
  const double margin = kZ * std::sqrt(variance / units);
  return {
      .value = mean, .low = std::max(least, mean - margin), .high = std::min(most, mean + margin)};
}

Estimate t_interval(std::span<const double> samples) {
  check(samples.size() >= 2, "there are two samples");
  const auto count = static_cast<double>(samples.size());
  const double mean = std::accumulate(samples.begin(), samples.end(), 0.0) / count;
  double variance = 0;
  for (const double sample : samples) variance += (sample - mean) * (sample - mean) / (count - 1);
  const double margin =
      quantile(boost::math::students_t(count - 1), 1 - kTail) * std::sqrt(variance / count);
  return {.value = mean, .low = mean - margin, .high = mean + margin};
}

Estimate wilson_interval(std::int64_t successes, std::int64_t trials) {
  check(trials > 0, "there is a trial");
  const auto count = static_cast<double>(trials);
  const double share = static_cast<double>(successes) / count;
  const double pull = kZ * kZ / count;
  const double centre = (share + (pull / 2)) / (1 + pull);
  const double margin = kZ * std::sqrt(((share * (1 - share)) + (pull / 4)) / count) / (1 + pull);
  return {.value = share,
          .low = std::clamp(centre - margin, 0.0, share),
          .high = std::clamp(centre + margin, share, 1.0)};
}

Estimate paired_difference(std::span<const double> first, std::span<const double> second) {
  check(first.size() == second.size(), "the samples come in pairs");
  std::vector<double> differences(first.size());
  std::ranges::transform(first, second, differences.begin(), std::minus());
  return bounded_mean(differences, -1, 1);
}

Estimate elo_of(const Estimate& score, std::int64_t games) {
  const double half_game = 0.5 / static_cast<double>(games);
  const auto elo = [half_game](double share) {
    share = std::clamp(share, half_game, 1 - half_game);
    return 400 * std::log10(share / (1 - share));
  };
  return {.value = elo(score.value), .low = elo(score.low), .high = elo(score.high)};
}

std::string estimate_text(const Estimate& estimate, int decimals, double scale) {
  return fmt::format("{0:.{3}f} [{1:.{3}f}, {2:.{3}f}]", scale * estimate.value,
                     scale * estimate.low, scale * estimate.high, decimals);
}

std::string signed_estimate_text(const Estimate& estimate, int decimals, double scale) {
  return fmt::format("{0:+.{3}f} [{1:+.{3}f}, {2:+.{3}f}]", scale * estimate.value,
                     scale * estimate.low, scale * estimate.high, decimals);
}

}  // namespace mctsnet
