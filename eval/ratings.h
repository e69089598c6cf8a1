// Elo ratings from one Bradley-Terry fit over all games.
#pragma once

#include <cstdint>
#include <vector>

#include "eval/statistics.h"

namespace mctsnet {

/// Two agents' games against each other.
struct Pairing {
  int first = 0;
  int second = 0;
  /// The first's mean score over each opening's games. Every pairing plays the same openings.
  std::vector<double> opening_scores;
};

/// A rating for each of `agents`, with `anchor` at 0, and intervals from resampling the openings.
/// Each agent is given one extra drawn game, so that a clean sweep has a finite rating. An interval
/// also covers a resampling with two extra openings decided by a coin, so that results that all
/// agree do not give a zero width. The pairings must link every agent to the anchor.
std::vector<Estimate> fit_ratings(int agents, const std::vector<Pairing>& pairings, int anchor,
                                  std::uint64_t seed);

}  // namespace mctsnet
