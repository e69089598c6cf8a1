// From games to examples.
#pragma once

#include <vector>

#include "data/examples.h"
#include "train/actor.h"

namespace mctsnet {

struct ReturnSettings {
  /// For each ply, on top of the game's own discount.
  double gamma = 1;
  /// At 1 a value's target is the outcome, and at 0 the next turn's value.
  double lambda = 1;
};

/// Generalised advantage estimates (Schulman et al. 2016) for each turn, by seat. With two players
/// who alternate, the mover's is the negamax form: δ = r - γV' - V, A = δ - γλA'.
std::vector<PlayerValues> advantages(const Episode& episode, const GameSpec& spec,
                                     const ReturnSettings& settings);

/// The search's policy, and the λ-return.
Examples search_examples(const GamePtr& game, const std::vector<Episode>& episodes,
                         const ReturnSettings& settings);

/// The move, its probability, the λ-return, and the advantage, standardised over all the episodes.
Examples policy_gradient_examples(const GamePtr& game, const std::vector<Episode>& episodes,
                                  const ReturnSettings& settings);

}  // namespace mctsnet
