#include "eval/statistics.h"

#include <cmath>
#include <utility>
#include <vector>

#include "core/random.h"
#include "eval/ratings.h"
#include "tests/support/catch.h"

namespace mctsnet {
namespace {

using Draws = std::vector<double>;

Draws repeated(const std::vector<std::pair<double, int>>& values_and_counts) {
  Draws samples;
  for (const auto& [value, count] : values_and_counts) samples.insert(samples.end(), count, value);
  return samples;
}

void check_near(const Estimate& estimate, const Estimate& expected, double margin) {
  CHECK(estimate.value == Approx(expected.value).margin(margin));
  CHECK(estimate.low == Approx(expected.low).margin(margin));
  CHECK(estimate.high == Approx(expected.high).margin(margin));
}

/// 1,000 openings, of which the first agent wins its Bradley-Terry share.
Pairing pairing_at(int first, int second, double elo_gap) {
  const int wins = static_cast<int>(std::lround(1000 / (1 + std::pow(10, -elo_gap / 400))));
  return {first, second, repeated({{1, wins}, {0, 1000 - wins}})};
}

TEST_CASE("the published pair counts give the published Elo and interval") {
  const Draws pairs = repeated({{0, 210}, {0.25, 9236}, {0.5, 25655}, {0.75, 9432}, {1, 187}});
  check_near(elo_of(bounded_mean(pairs, 0, 1), 2 * std::ssize(pairs)), {0.583, -0.501, 1.666},
             1e-3);
}

TEST_CASE("a mean's interval is 1.96 standard errors and stays within the bounds") {
  const Draws halves = repeated({{0, 50}, {1, 50}});
  check_near(bounded_mean(halves, 0, 1), {0.5, 0.402, 0.598}, 1e-4);
  check_near(bounded_mean(halves, 0, 1, 25), {0.5, 0.304, 0.696}, 1e-4);
  CHECK(bounded_mean(repeated({{0, 1}, {1, 9}}), 0, 1).high == 1);
  CHECK_THROWS_WITH(bounded_mean({}, 0, 1), contains("there is a sample"));
}

TEST_CASE("samples that all agree get a bound and not a zero width") {
  // Clopper and Pearson's lower limit for 100 of 100 is 0.9638.
  check_near(bounded_mean(Draws(100, 1), 0, 1), {1, 0.9638, 1}, 1e-4);
  check_near(bounded_mean(Draws(100, 0), 0, 1), {0, 0, 0.0362}, 1e-4);
  check_near(bounded_mean(Draws(100, 0.5), 0, 1), {0.5, 0.4819, 0.5181}, 1e-4);
  check_near(bounded_mean(Draws(100, 1), 0, 1, 1), {1, 0.025, 1}, 1e-4);
}

TEST_CASE("a clean sweep has a finite Elo") {
  check_near(elo_of(bounded_mean(Draws(100, 1), 0, 1), 200), {1040.4, 570.0, 1040.4}, 0.1);
  check_near(elo_of(bounded_mean(Draws(100, 0), 0, 1), 200), {-1040.4, -1040.4, -570.0}, 0.1);
}

TEST_CASE("a proportion has Wilson's interval") {
  check_near(wilson_interval(81, 263), {0.3080, 0.2553, 0.3662}, 1e-4);
  check_near(wilson_interval(0, 20), {0, 0, 0.1611}, 1e-4);
  check_near(wilson_interval(20, 20), {1, 0.8389, 1}, 1e-4);
}

TEST_CASE("a paired difference counts only where two agents differ") {
  const Draws first = repeated({{1, 60}, {0, 40}});
  const Draws second = repeated({{1, 50}, {0, 50}});
  // The differences are ten ones in a hundred, with variance 0.09. Unpaired, it would be 0.49.
  check_near(paired_difference(first, second), {0.1, 0.0412, 0.1588}, 1e-4);
  check_near(paired_difference(second, first), {-0.1, -0.1588, -0.0412}, 1e-4);
  check_near(paired_difference(first, first), {0, -0.0362, 0.0362}, 1e-4);
  CHECK_THROWS_WITH(paired_difference(first, Draws(3)), contains("come in pairs"));
}

TEST_CASE("the intervals cover the truth 95 times in 100") {
  constexpr int kTrials = 2000;
  Rng rng(1);
  double covered = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    Draws pairs(200);
    for (double& pair : pairs) pair = rng.below(5) / 4.0;
    const Estimate score = bounded_mean(pairs, 0, 1);
    covered += score.low <= 0.5 && 0.5 <= score.high ? 1 : 0;
  }
  CHECK(covered / kTrials == Approx(0.95).margin(0.02));
}

TEST_CASE("ratings recover planted strengths from any anchor") {
  // The last agent never meets the first two.
  const std::vector<Pairing> pairings{pairing_at(0, 1, -100), pairing_at(2, 0, 300),
                                      pairing_at(1, 2, -200), pairing_at(3, 2, -350)};
  const Draws planted{0, 100, 300, -50};
  const int anchor = GENERATE(0, 3);
  const std::vector<Estimate> ratings = fit_ratings(4, pairings, anchor, 1);
  for (int agent = 0; agent < 4; ++agent) {
    CHECK(ratings[agent].value == Approx(planted[agent] - planted[anchor]).margin(2));
    CHECK((ratings[agent].low < ratings[agent].high) == (agent != anchor));
  }
  check_near(ratings[anchor], {0, 0, 0}, 0);
}

TEST_CASE("two agents' ratings agree with the Elo of their match") {
  const Pairing pairing = pairing_at(1, 0, 150);
  const Estimate rating = fit_ratings(2, {pairing}, 0, 1)[1];
  check_near(rating, elo_of(bounded_mean(pairing.opening_scores, 0, 1), 2000), 4);
  CHECK(fit_ratings(2, {pairing}, 0, 1)[1].low == rating.low);
}

TEST_CASE("results that all agree give a rating a bound and not a zero width") {
  const Estimate sweep = fit_ratings(2, {{1, 0, Draws(100, 1)}}, 0, 1)[1];
  CHECK(sweep.value == Approx(400 * std::log10(100.25 / 0.25)));
  CHECK(sweep.high == sweep.value);
  CHECK(sweep.low == Approx(570).margin(50));  // The match's own bound.

  const Estimate level = fit_ratings(2, {{1, 0, Draws(100, 0.5)}}, 0, 1)[1];
  check_near(level, {0, -12.6, 12.6}, 6);
}

TEST_CASE("pairings that cannot be rated are refused") {
  const Draws level(4, 0.5);
  CHECK_THROWS_WITH(fit_ratings(4, {{0, 1, level}, {2, 3, level}}, 0, 1),
                    contains("link every agent"));
  CHECK_THROWS_WITH(fit_ratings(3, {{0, 1, level}, {1, 2, {1}}}, 0, 1),
                    contains("share their openings"));
  CHECK_THROWS_WITH(fit_ratings(2, {{0, 2, level}}, 0, 1), contains("two of the agents"));
  CHECK_THROWS_WITH(fit_ratings(2, {{0, 1, level}}, 2, 1), contains("the anchor is one"));
  CHECK_THROWS_WITH(fit_ratings(2, {}, 0, 1), contains("games to rate"));
}

TEST_CASE("the interval of the best of a wide field covers its true rating", "[slow]") {
  constexpr int kAgents = 8;
  constexpr double kGap = 200;
  Rng rng(5);
  int covered = 0;
  for (int trial = 0; trial < 40; ++trial) {
    std::vector<Pairing> pairings;
    for (int first = 0; first < kAgents; ++first) {
      for (int second = first + 1; second < kAgents; ++second) {
        const double chance = 1 / (1 + std::pow(10, kGap * (second - first) / 400));
        const auto half_point = [&] { return rng.uniform() < chance ? 0.5 : 0; };
        pairings.push_back({first, second, std::vector<double>(50)});
        for (double& score : pairings.back().opening_scores) {
          score = half_point();
          score += half_point();
        }
      }
    }
    const Estimate best = fit_ratings(kAgents, pairings, 0, trial).back();
    covered += best.low <= kGap * (kAgents - 1) && kGap * (kAgents - 1) <= best.high ? 1 : 0;
  }
  CHECK(covered >= 35);
}

TEST_CASE("The t interval has Student's critical values") {
  const auto [freedom, critical] = GENERATE(table<int, double>(
      {{1, 12.7062}, {2, 4.3027}, {3, 3.1824}, {4, 2.7764}, {9, 2.2622}, {1000, 1.9623}}));
  // One sample of n and the others 0 have a mean of 1 and a standard error of 1.
  std::vector<double> samples(freedom, 0.0);
  samples.push_back(freedom + 1);
  const Estimate mean = t_interval(samples);
  CHECK(mean.value == Approx(1));
  CHECK(mean.low == Approx(1 - critical).margin(1e-4));
  CHECK(mean.high == Approx(1 + critical).margin(1e-4));
}

}  // namespace
}  // namespace mctsnet
