// The steps of one stage. A batch is cut into shards that run side by side, each on one thread,
// and whose gradients are added in a fixed order: the thread count changes no bit. Ranks take the
// shards in turn, and add up their sums in one buffer.
#pragma once

#include <cstdint>
#include <functional>

#include "core/thread_pool.h"
#include "train/stage.h"

namespace mctsnet {

/// Switches gradients on for the parts of `weights` that `stage` trains, and off for the others.
/// Returns the former.
NamedTensors unfreeze(const Stage& stage, const NamedTensors& weights);

/// The share of its stage at which step `step` of `steps`, counted from 1, reads its schedules.
double progress_at(std::int64_t step, std::int64_t steps);

class StageRunner {
 public:
  /// Calls `unfreeze`.
  StageRunner(const Stage& stage, const NamedTensors& weights, int shards, ThreadPool& pool);

  /// Step `step` of `steps`, counted from 1; returns its metrics, the dearer ones only if it
  /// `is_logged`. Throws RunError, with the weights untouched, if the loss or the gradient is not
  /// finite.
  Json train(const Examples& examples, std::int64_t step, std::int64_t steps, std::uint64_t seed,
             bool is_logged = false);

  /// The measures over all of `examples`, each seen once.
  Json validate(const Examples& examples, std::uint64_t seed) const;

  NamedTensors optimizer_state() const { return optimizer_.state(); }

 private:
  NamedTensors sum_over_own_shards(const std::function<NamedTensors(int)>& gradients) const;

  const Stage& stage_;
  torch::TensorOptions options_;
  NamedTensors trained_;
  Optimizer optimizer_;
  int shards_;
  ThreadPool& pool_;
};

}  // namespace mctsnet
