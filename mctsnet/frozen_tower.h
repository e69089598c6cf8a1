// A tower that takes no gradient runs on Eigen while the trees grow. What it said is kept, so that
// ε can run again on all of it at once.
#pragma once

#include <vector>

#include "mctsnet/packed_network.h"
#include "mctsnet/snapshots.h"

namespace mctsnet::detail {

class FrozenTower {
 public:
  FrozenTower(const PackedMctsNet& packed, SearchState& state) : packed_(packed), state_(state) {}

  /// The graph's new turns, which it gives their rows.
  Embedded embed(const States& turns);
  /// Fills those rows, with gradients.
  void replay(MctsNet& net) const;

 private:
  const PackedMctsNet& packed_;
  SearchState& state_;
  PackedTower::Output output_;
  packed::Buffer memories_;

  // Of all N turns so far.
  std::vector<std::int64_t> memory_rows_;
  std::vector<std::int64_t> prior_rows_;
  std::vector<float> summaries_;
  std::vector<float> value_logits_;
  std::vector<float> log_priors_;
};

}  // namespace mctsnet::detail
