// A trainer and its model, from config.
#pragma once

#include <filesystem>
#include <functional>

#include "core/config/config.h"
#include "train/data_sets.h"
#include "train/run_files.h"

namespace mctsnet {

struct Training {
  /// Whether the run leaves a tower that was trained with its own heads, or given one.
  bool has_trained_tower = false;
  /// Trains in the folder, going on from its checkpoint if it has one.
  std::function<TrainingResult(const DataSets&, const std::filesystem::path&, ThreadPool&)> run;
};

/// Reads and checks `agent`, `network`, `trainer`, `init`, `init_parts` and `seed` of `config`.
Training prepare_training(const Config& config, const GamePtr& game);

}  // namespace mctsnet
