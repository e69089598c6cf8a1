// Gumbel search (Danihelka et al., "Policy improvement by planning with Gumbel", 2022), as in mctx.
// The root samples moves without replacement and shares its budget among them by sequential
// halving; the nodes below keep their visits in proportion to the improved policy,
// softmax(logit + σ(completed Q)). Q is the mover's own, so any number of players will do.
#pragma once

#include <memory>

#include "games/agent.h"
#include "games/evaluator.h"

namespace mctsnet {

struct GumbelSettings {
  /// Not counting the root's own evaluation. The halving cannot work to a time budget.
  int simulations = 0;
  /// Of the noise at the root: 0 for play, 1 for self-play.
  double gumbel_scale = 0;
  /// How many moves the halving starts with, if there are that many.
  int considered_moves = 16;
  /// σ(q) = (visit_offset + max n) * value_scale * q, with q scaled to [0, 1] at each node.
  double visit_offset = 50;
  double value_scale = 0.1;
  bool reuse_subtree = false;
  bool transpositions = false;
  bool follows_proofs = false;
  /// If set, it replaces `simulations`.
  std::optional<Clock> clock{};
};

/// Decision::policy is the improved policy. The move is the halving's winner, not a draw from it.
std::unique_ptr<Agent> make_gumbel(GamePtr game, EvaluatorPtr evaluator,
                                   const GumbelSettings& settings);

}  // namespace mctsnet
