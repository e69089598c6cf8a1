// A trainer and its model, from config.
#pragma once

#include <functional>

#include "core/registry.h"
#include "core/run_files.h"
#include "core/workplace.h"
#include "data/data_sets.h"
#include "train/training_result.h"

namespace mctsnet {

struct Training {
  /// Whether the run leaves a tower that was trained with its own heads, or given one.
  bool has_trained_tower = false;
  /// Whether the agent has a learned search that gets no step.
  bool leaves_search_untrained = false;
  /// Goes on from the folder's checkpoint if it has one.
  std::function<TrainingResult(const Workplace&)> run;
};

/// The trainers that `trainer=` can name. Each is given the whole config.
using Trainers = Registry<Training, const GamePtr&, const DataSets&>;

/// From `data`, `solver` and `positions`: the kind of examples that `trainer` learns from.
DataSets training_data(const Config& config, const GamePtr& game);

/// Reads and checks `agent`, `network`, `trainer`, `init`, `init_parts`, `resume` and `seed`.
Training prepare_training(const Config& config, const GamePtr& game, const DataSets& data);

}  // namespace mctsnet
