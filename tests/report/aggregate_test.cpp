#include "report/aggregate.h"

#include <cmath>

#include "tests/support/catch.h"

namespace mctsnet {
namespace {

Sample measured_on(const std::string& seed, const std::string& units,
                   const std::vector<double>& results) {
  return {seed, bounded_mean(results, 0, 1), [=] { return UnitResults{units, results}; }};
}

double reach_in(const std::optional<SeedMean>& difference) {
  return difference->estimate.high - difference->estimate.value;
}

TEST_CASE("A difference pairs the seeds that both sides have") {
  const auto plain = [](const char* seed, double value) {
    return Sample{seed, {value, value, value}};
  };
  const auto difference = difference_over_seeds({plain("0", 0.5), plain("1", 0.9), plain("2", 0.3)},
                                                {plain("1", 0.8), plain("0", 0.3)});
  CHECK(difference->estimate.value == Approx(0.15));
  CHECK(reach_in(difference) == Approx(12.7062 * 0.05));
  CHECK_FALSE(difference_over_seeds({plain("0", 0.5)}, {plain("1", 0.5)}).has_value());
}

TEST_CASE("A difference is that of the means where runs repeat a seed") {
  const Samples repeats{measured_on("0", "a", {1, 1, 1, 1}), measured_on("0", "a", {1, 0, 0, 0})};
  CHECK(difference_over_seeds(repeats, {measured_on("0", "a", {1, 1, 0, 0})})->estimate.value ==
        Approx(0.125));
}

TEST_CASE("A difference adds the variance over positions only where all share them") {
  const std::vector<double> half{1, 1, 0, 0};
  const std::vector<double> most{1, 1, 1, 0};
  const double over_one_seeds_units = 1.959964 * std::sqrt(0.1875 / 4);
  CHECK(reach_in(
            difference_over_seeds({measured_on("0", "a", most)}, {measured_on("0", "a", half)})) ==
        Approx(over_one_seeds_units));

  const auto of_two_seeds = [&](const char* second) {
    return reach_in(
        difference_over_seeds({measured_on("0", "a", most), measured_on("1", second, half)},
                              {measured_on("0", "a", half), measured_on("1", second, half)}));
  };
  CHECK(of_two_seeds("b") == Approx(12.7062 * 0.125));
  CHECK(of_two_seeds("a") == Approx(std::hypot(12.7062 * 0.125, over_one_seeds_units / 2)));
}

}  // namespace
}  // namespace mctsnet
