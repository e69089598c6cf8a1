// Training in stages. All its state is in `checkpoint.safetensors` and in its feed's files, and
// all its randomness follows from the seed and the step, so a run that was stopped in any way goes
// on to the same bits.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "core/run_files.h"
#include "core/thread_pool.h"
#include "train/feed.h"
#include "train/stage.h"
#include "train/training_result.h"

namespace mctsnet {

struct TrainerSettings {
  /// Over all stages.
  std::int64_t steps = 0;
  /// Stops once at this step, with a checkpoint, and changes nothing else.
  std::optional<std::int64_t> pause_at;
  /// Each is also a validation.
  std::int64_t checkpoint_every = 1;
  std::int64_t log_every = 1;
  int shards = 1;
  std::uint64_t seed = 0;
  /// Whatever identifies the examples that the config does not; a resumed run's must be the same.
  std::string data_identity;
  /// If set, the file through which runs with the same first stage share its result.
  std::optional<std::filesystem::path> shared_tower;
  /// Whether a stage ends on the weights that did best on validation, and not on its last.
  bool keeps_best = true;
};

struct PlannedStage {
  std::shared_ptr<const Stage> stage;
  /// The step with which it ends.
  std::int64_t last_step = 0;
  /// The weights themselves, of the parts that this stage and those before it train.
  Checkpoint model;
  /// If not empty, a file that keeps `model` as the stage left it.
  std::string_view own_file;
};

struct TrainingData {
  GamePtr game;
  Examples train;
  /// May be empty.
  Examples validation;
  /// Null if `train` stays as it is.
  std::unique_ptr<Feed> feed;
};

/// Throws InputError unless `folder` has a whole checkpoint from which this training can go on.
void check_resumable(const Checkpoint& model, const GameSpec& spec, const TrainerSettings& settings,
                     const std::filesystem::path& folder);

/// Trains the plan's models in `folder`, going on from the checkpoint there if there is one. On an
/// interrupt it writes a checkpoint and throws Interrupted.
TrainingResult train_in_stages(const std::vector<PlannedStage>& plan, TrainingData data,
                               const TrainerSettings& settings, const std::filesystem::path& folder,
                               ThreadPool& pool);

}  // namespace mctsnet
