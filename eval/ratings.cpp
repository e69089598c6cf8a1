#include "eval/ratings.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/error.h"
#include "core/random.h"

namespace mctsnet {
namespace {

constexpr int kResamples = 1000;
constexpr int kResampledTail = kResamples / 40;
constexpr int kMaxIterations = 100'000;
constexpr double kTolerance = 1e-9;
/// One game is half of an opening's pair.
constexpr double kExtraDraw = 0.5;
/// They stand for results that did not come up. With two, a clean sweep's interval reaches to about
/// three lost openings, as the rule of three has it.
constexpr int kUnseenOpenings = 2;

/// [winner][loser], in openings.
using Wins = std::vector<std::vector<double>>;

/// An opening beyond those played is won or lost by a coin. What is made up is shared among an
/// agent's opponents: in full for each, it would pull a wide field together.
Wins count_wins(int agents, const std::vector<Pairing>& pairings, const std::vector<int>& openings,
                Rng& coin) {
  Wins wins(agents, std::vector<double>(agents));
  for (const auto& [first, second, scores] : pairings) {
    if (first == second) continue;
    const double made_up = 1.0 / (agents - 1);
    wins[first][second] += made_up * kExtraDraw / 2;
    wins[second][first] += made_up * kExtraDraw / 2;
    for (const int opening : openings) {
      const bool was_played = opening < std::ssize(scores);
      const double score = was_played ? scores[opening] : coin.below(2);
      wins[first][second] += (was_played ? 1 : made_up) * score;
      wins[second][first] += (was_played ? 1 : made_up) * (1 - score);
    }
  }
  return wins;
}

bool links_all(const Wins& wins, int anchor) {
  std::vector<int> linked{anchor};
  for (std::size_t next = 0; next < linked.size(); ++next) {
    for (int other = 0; other < std::ssize(wins); ++other) {
      if (wins[linked[next]][other] > 0 && std::ranges::count(linked, other) == 0) {
        linked.push_back(other);
      }
    }
  }
  return linked.size() == wins.size();
}

/// Zermelo's fixed point, in the form that Newman (2023) showed to converge far sooner.
std::vector<double> fit(const Wins& wins, int anchor) {
  const int agents = static_cast<int>(wins.size());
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
  check(!pairings.empty() && !pairings.front().opening_scores.empty(), "there are games to rate");
  const auto is_rated = [agents](int agent) { return agent >= 0 && agent < agents; };
  check(is_rated(anchor), "the anchor is one of the agents");
  std::vector<int> openings(pairings.front().opening_scores.size());
  for (const Pairing& pairing : pairings) {
    check(is_rated(pairing.first) && is_rated(pairing.second), "a pairing is of two of the agents");
    check(pairing.opening_scores.size() == openings.size(), "all pairings share their openings");
  }
  std::iota(openings.begin(), openings.end(), 0);
  Rng rng(seed);
  const Wins wins = count_wins(agents, pairings, openings, rng);
  check(links_all(wins, anchor), "the pairings link every agent to the anchor");
  const std::vector<double> fitted = fit(wins, anchor);

  std::vector<Estimate> ratings(agents);
  std::ranges::transform(fitted, ratings.begin(),
                         [](double elo) { return Estimate{elo, elo, elo}; });
  // Unseen openings draw every rating towards the others, so they may only widen an interval.
  for (const int unseen : {0, kUnseenOpenings}) {
    std::vector<std::vector<double>> resampled(agents);
    for (int resample = 0; resample < kResamples; ++resample) {
      for (int& opening : openings) opening = rng.below(openings.size() + unseen);
      const std::vector<double> elo = fit(count_wins(agents, pairings, openings, rng), anchor);
      for (int agent = 0; agent < agents; ++agent) resampled[agent].push_back(elo[agent]);
    }
    for (int agent = 0; agent < agents; ++agent) {
      std::ranges::sort(resampled[agent]);
      Estimate& rating = ratings[agent];
      rating.low = std::min(rating.low, resampled[agent][kResampledTail]);
      rating.high = std::max(rating.high, resampled[agent][kResamples - 1 - kResampledTail]);
    }
  }
  return ratings;
}

}  // namespace mctsnet
