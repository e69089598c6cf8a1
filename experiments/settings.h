// The config keys that several commands share, as plain settings.
#pragma once

#include <cstdint>
#include <vector>

#include "core/config/config.h"
#include "eval/arena.h"
#include "games/position_file.h"
#include "train/data_sets.h"

namespace mctsnet {

std::uint64_t read_seed(const Config& seed);

/// From the `data` group. `positions`, unless null, is a file to take the training split from.
DataSettings read_data(const Config& data, const Config& positions, const Game& game);
DataSettings read_data(const Config& data, const Game& game);

/// From `games`, `opening_plies` and `batch` in `config`.
ArenaSettings read_arena(const Config& config, const GameSpec& spec, std::uint64_t seed);

/// From `batch` in `config`.
Answering read_answering(const Config& config, std::uint64_t seed);

/// The file under `positions`, or else the one line under `moves`, or else the start.
std::vector<PositionRecord> read_given_positions(const Config& config, const Game& game);

}  // namespace mctsnet
