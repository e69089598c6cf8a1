// What a model has been trained on, where a hash of the position does not tell. The model's file
// says so, and a test leaves it out.
#pragma once

#include <filesystem>

#include "core/config/config.h"
#include "data/data_settings.h"

namespace mctsnet {

/// Those that a run of this config adds: a list of exhaustive sets, each a `share` and a `seed`.
Json sets_seen_by_run(const Config& config, const GameSpec& spec);

/// Such a list for an import: empty, or one set with a digest of each game that is trained on.
Json sets_seen_in_import(const Game& game, const DataSettings& settings);

/// Removes the game records that the model was trained on, and their copies. Returns how many.
std::size_t drop_seen_games(const Game& game, const std::filesystem::path& model,
                            std::vector<PositionRecord>& games);

/// Both kinds, of a model's file.
Json sets_seen_by_model(const std::filesystem::path& file, const GameSpec& spec);

}  // namespace mctsnet
