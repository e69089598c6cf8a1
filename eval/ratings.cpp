#include "eval/ratings.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/error.h"
#include "core/random.h"

namespace mctsnet {
namespace {

constexpr int kResamples = 1000;
constexpr int kMaxIterations = 100'000;
constexpr double kTolerance = 1e-9;
/// One game is half of an opening's pair.
constexpr double kExtraDraw = 0.5;

/// Zermelo's fixed point, in the form that Newman (2023) showed to converge far sooner.
std::vector<double> fit(int agents, const std::vector<Pairing>& pairings, int anchor,
                        const std::vector<int>& openings) {
  std::vector<std::vector<double>> wins(agents, std::vector<double>(agents));
  for (const Pairing& pairing : pairings) {
    if (pairing.first == pairing.second) continue;
    double score = 0;
    for (const int opening : openings) score += pairing.opening_scores[opening];
    wins[pairing.first][pairing.second] += score + (kExtraDraw / 2);
    wins[pairing.second][pairing.first] += openings.size() - score + (kExtraDraw / 2);
  }

  std::vector<double> strength(agents, 1);
  double change = agents > 1 ? 1 : 0;
  for (int iteration = 0; iteration < kMaxIterations && change > kTolerance; ++iteration) {
    change = 0;
    for (int agent = 0; agent < agents; ++agent) {
      double won = 0;
      double lost = 0;
      for (int other = 0; other < agents; ++other) {
        won += wins[agent][other] * strength[other] / (strength[agent] + strength[other]);
        lost += wins[other][agent] / (strength[agent] + strength[other]);
      }
      check(lost > 0, "every rated agent has played another");
      change = std::max(change, std::abs(std::log(won / lost / strength[agent])));
      strength[agent] = won / lost;
    }
  }

  std::vector<double> elo(agents);
  for (int agent = 0; agent < agents; ++agent) {
    elo[agent] = 400 * std::log10(strength[agent] / strength[anchor]);
  }
  return elo;
}

}  // namespace

std::vector<Estimate> fit_ratings(int agents, const std::vector<Pairing>& pairings, int anchor,
                                  std::uint64_t seed) {
  check(!pairings.empty(), "there are games to rate");
  std::vector<int> openings(pairings.front().opening_scores.size());
  for (const Pairing& pairing : pairings) {
    check(pairing.opening_scores.size() == openings.size(), "all pairings share their openings");
  }
  std::iota(openings.begin(), openings.end(), 0);
  const std::vector<double> fitted = fit(agents, pairings, anchor, openings);

  Rng rng(seed);
  std::vector<std::vector<double>> resampled(agents);
  for (int resample = 0; resample < kResamples; ++resample) {
    for (int& opening : openings) opening = rng.below(openings.size());
    const std::vector<double> elo = fit(agents, pairings, anchor, openings);
    for (int agent = 0; agent < agents; ++agent) resampled[agent].push_back(elo[agent]);
  }

  std::vector<Estimate> ratings;
  for (int agent = 0; agent < agents; ++agent) {
    std::ranges::sort(resampled[agent]);
    ratings.push_back({.value = fitted[agent],
                       .low = resampled[agent][kResamples / 40],
                       .high = resampled[agent][kResamples - 1 - (kResamples / 40)]});
  }
  return ratings;
}

}  // namespace mctsnet
