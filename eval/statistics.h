// Estimates with 95% intervals.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace mctsnet {

struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;
};

/// The mean m of `samples`, which lie in [least, most], within m ± 1.96 * sqrt(v / N).
/// `independent` is N where it is fewer than the samples, because some are copies of others.
/// Samples that all agree get the interval that N such draws cannot rule out, not a zero width.
Estimate bounded_mean(std::span<const double> samples, double least, double most,
                      std::int64_t independent = 0);

/// The mean of two or more samples, such as one from each seed, within Student's t interval.
Estimate t_interval(std::span<const double> samples);

/// Wilson's interval, which stays inside [0, 1] and keeps its width at both ends.
Estimate wilson_interval(std::int64_t successes, std::int64_t trials);

/// The mean of first - second, over the same units, each in [0, 1].
Estimate paired_difference(std::span<const double> first, std::span<const double> second);

/// 400 * log10(m / (1 - m)) of the score and of its interval. A score is kept half a game away
/// from 0 and 1, so that a clean sweep gives a bound and not infinity.
Estimate elo_of(const Estimate& score, std::int64_t games);

/// "0.512 [0.478, 0.546]", with all three multiplied by `scale`.
std::string estimate_text(const Estimate& estimate, int decimals, double scale = 1);
/// The same, with a sign on each number.
std::string signed_estimate_text(const Estimate& estimate, int decimals, double scale = 1);

}  // namespace mctsnet
