#pragma once

#include <span>
#include <vector>

#include "data/examples.h"
#include "mctsnet/loss.h"

namespace mctsnet {

/// One example, seen through one symmetry.
struct Pick {
  int example = 0;
  int symmetry = 0;
  float weight = 1;
};

struct Batch {
  States positions;
  Targets targets;
};

/// Uniformly, with replacement.
std::vector<Pick> draw_picks(const Examples& examples, int count, Rng& rng, bool symmetries = true);

/// The same among the exact labels, unless there is none.
std::vector<Pick> draw_exact_picks(const Examples& examples, int count, Rng& rng, bool symmetries);

/// Of `candidates` exact examples each time, the one that is furthest from a puzzle's solution and
/// still has one.
std::vector<Pick> draw_furthest_picks(const Examples& examples, int count, int candidates, Rng& rng,
                                      bool symmetries);

Batch make_batch(const Examples& examples, std::span<const Pick> picks,
                 const torch::TensorOptions& options);

/// The tower's own heads as a search of no simulations: R = 1.
Answers tower_answers(Tower& tower, const Game& game, const States& positions);

}  // namespace mctsnet
