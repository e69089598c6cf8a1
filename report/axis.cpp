#include "report/axis.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"

namespace mctsnet::detail {
namespace {

using Ticks = std::vector<PlotAxis::Tick>;

/// Keeps a value that is a tick, but for rounding, from asking for one more.
constexpr double kSlack = 1e-9;
/// A logarithmic axis draws anything up to this at zero.
constexpr double kNextToZero = 1e-9;

/// A tick with as many decimals as `unit` needs.
PlotAxis::Tick tick_at(double value, double unit) {
  const int decimals = std::max(0, -static_cast<int>(std::floor(std::log10(unit) + kSlack)));
  return {value, fmt::format("{:.{}f}", value, decimals)};
}

/// The least of .. 0.5, 1, 2, 5, 10 .. that is at least `value`.
double round_above(double value) {
  const double decade = std::pow(10, std::floor(std::log10(value)));
  for (const double factor : {1, 2, 5}) {
    if (factor * decade >= value * (1 - kSlack)) return factor * decade;
  }
  return 10 * decade;
}

Ticks linear_ticks(double least, double most, double least_step) {
  constexpr int kMostSteps = 7;
  const double size = std::max({std::abs(least), std::abs(most), 1.0});
  if (most - least < 1e-6 * size) {
    const bool is_negative = least < 0;
    most += 0.01 * size;
    least -= 0.01 * size;
    if (!is_negative) least = std::max(least, 0.0);
  }
  const double step = round_above(std::max((most - least) / kMostSteps, least_step));
  const auto first = std::llround(std::floor((least / step) + kSlack));
  const auto last = std::llround(std::ceil((most / step) - kSlack));
  Ticks ticks;
  for (auto index = first; index <= last; ++index) {
    ticks.push_back(tick_at(static_cast<double>(index) * step, step));
  }
  return ticks;
}

Ticks logarithmic_ticks(double least, double most) {
  const bool is_short = most / least <= 300;
  const auto next = [&](double value) { return is_short ? round_above(1.5 * value) : 10 * value; };
  double value = std::pow(10, std::floor(std::log10(least) + kSlack));
  while (next(value) <= least * (1 + kSlack)) value = next(value);
  Ticks ticks{tick_at(value, value)};
  while (ticks.size() < 2 || value < most * (1 - kSlack)) {
    value = next(value);
    ticks.push_back(tick_at(value, value));
  }
  return ticks;
}

/// Whether a linear axis would crowd most of the sorted `values` into its first quarter.
bool grow_by_factors(const std::vector<double>& values) {
  return values.size() > 2 && values[(values.size() - 1) / 2] < values.back() / 4;
}

}  // namespace

PlotAxis::PlotAxis(Scale scale, std::vector<double> values) {
  check(!values.empty(), "an axis has a value");
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  const auto positive = std::ranges::upper_bound(values, kNextToZero);
  is_logarithmic_ =
      positive != values.end() &&
      (scale == Scale::kLogarithmic || (scale == Scale::kCounts && grow_by_factors(values)));
  if (!is_logarithmic_) {
    ticks_ = linear_ticks(values.front(), values.back(), scale == Scale::kCounts ? 1 : 0);
    return;
  }
  ticks_ = logarithmic_ticks(*positive, values.back());
  const double first = std::log10(ticks_.front().value);
  place_of_zero_ = first - ((std::log10(ticks_.back().value) - first) / 5);
  if (positive != values.begin()) ticks_.insert(ticks_.begin(), {0, "0"});
}

double PlotAxis::share(double value) const {
  const double first = place(ticks_.front().value);
  return (place(value) - first) / (place(ticks_.back().value) - first);
}

double PlotAxis::place(double value) const {
  if (!is_logarithmic_) return value;
  return value > kNextToZero ? std::log10(value) : place_of_zero_;
}

}  // namespace mctsnet::detail
