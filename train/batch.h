#pragma once

#include <optional>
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
  /// If set, the position after this move instead, of which only the value is known.
  std::optional<Action> move{};
};

struct Batch {
  States positions;
  Targets targets;
};

/// Uniformly, with replacement.
std::vector<Pick> draw_picks(const Examples& examples, int count, Rng& rng, bool symmetries = true);

/// The same among the exact labels, unless there is none.
std::vector<Pick> draw_exact_picks(const Examples& examples, int count, Rng& rng, bool symmetries);

/// Turns about this share of the picks into successors: an exact label holds the value of each.
/// Those of another split are left alone.
void pick_successors(const Examples& examples, double share, std::vector<Pick>& picks, Rng& rng);

Batch make_batch(const Examples& examples, std::span<const Pick> picks,
                 const torch::TensorOptions& options);

/// The tower's own heads as a search of no simulations: R = 1.
Answers tower_answers(Tower& tower, const Game& game, const States& positions);

}  // namespace mctsnet
