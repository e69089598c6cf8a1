// What a model has been trained on, where that can be any of its game's positions. The model's file
// says so, and a test leaves it out.
#pragma once

#include <filesystem>

#include "core/config/config.h"
#include "games/game.h"

namespace mctsnet {

/// Those that a run of this config adds: a list of exhaustive sets, each a `share` and a `seed`.
Json sets_seen_by_run(const Config& config, const GameSpec& spec);

/// The same, of a model's file.
Json sets_seen_by_model(const std::filesystem::path& file, const GameSpec& spec);

}  // namespace mctsnet
