// What a model has been trained on, where a hash of the position does not tell. The model's file
// says so, and a test leaves it out.
#pragma once

#include <filesystem>

#include "core/config/config.h"
#include "data/data_settings.h"

namespace mctsnet {

/// Those that a run of this config adds: a list of exhaustive sets, each a `share` and a `seed`.
Json sets_seen_by_run(const Config& config, const GameSpec& spec);

inline constexpr const char* kHeldOutGamesKey = "held_out_games";

/// The same for a game and its copies.
std::string game_fingerprint(const Game& game, const PositionRecord& record);

/// Such a list for an import: empty, or one set with the fingerprints of its held-out games.
Json sets_seen_in_import(const Game& game, const DataSettings& settings);

/// Both kinds, of a model's file.
Json sets_seen_by_model(const std::filesystem::path& file, const GameSpec& spec);

}  // namespace mctsnet
