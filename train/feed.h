#pragma once

#include <cstdint>

#include "core/json.h"
#include "core/thread_pool.h"
#include "data/examples.h"

namespace mctsnet {

/// Where training stands.
struct Moment {
  /// Steps done, over all stages.
  std::int64_t step = 0;
  std::size_t stage = 0;
};

/// Renews the training set as training goes. What it makes must follow from the seed, the step and
/// the weights, and be kept in the run's folder: the weights that made it are soon gone.
class Feed {
 public:
  virtual ~Feed() = default;

  /// Brings `train` to what it was when a checkpoint with this state was written.
  virtual void restore(std::int64_t step, const Json& state, Examples& train) = 0;
  /// If it is interrupted, it has changed nothing.
  virtual void before_step(Moment now, Examples& train, ThreadPool& pool) = 0;
  /// May add to the step's line of metrics. `progress` is where the step read its schedules.
  virtual void after_step(Moment /*now*/, double /*progress*/, bool /*checkpoints*/, Json& /*line*/,
                          ThreadPool& /*pool*/) {}
  /// For the checkpoint.
  virtual void write_state(Json& /*state*/) const {}
  /// No run will go on from before `step` any more.
  virtual void on_checkpoint(std::int64_t /*step*/) const {}
};

/// FOLDER/step-N.safetensors
inline std::filesystem::path file_of_step(const std::filesystem::path& folder, std::int64_t step) {
  return folder / fmt::format("step-{}.safetensors", step);
}

}  // namespace mctsnet
