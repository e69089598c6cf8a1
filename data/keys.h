// The keys under `data`, as plain settings.
#pragma once

#include "core/config/config.h"
#include "data/data_sets.h"

namespace mctsnet {

/// From `data` and `solver` in `config`.
DataSettings read_data(const Config& config, const GamePtr& game);

/// The same, with the training split taken from `positions` in `config` unless that is null.
DataSettings read_training_data(const Config& config, const GamePtr& game, bool transitions);

/// As `read_data`, for measuring the model in `file`, which may be empty. An exhaustive set cuts
/// across the usual splits, so the model's run is asked whether it trained on one.
DataSettings read_test_data(const Config& config, const GamePtr& game,
                            const std::filesystem::path& file);

}  // namespace mctsnet
