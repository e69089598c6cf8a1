// The config keys that several commands share, as plain settings.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/config/config.h"
#include "eval/arena.h"
#include "games/position_file.h"
#include "train/data_sets.h"

namespace mctsnet {

/// Passes over a section that a run does not use, unless the command line set part of it.
void pass_over(const Config& section, std::string_view reason);

std::uint64_t read_seed(const Config& seed);

/// Null is every core.
int read_threads(const Config& threads);

/// In bytes, from `gigabytes` in `config`. Empty if that is null or absent.
std::optional<double> read_memory_limit(const Config& config);

SolverLimits read_solver_limits(const Config& solver);

/// From `data` and `solver` in `config`.
DataSettings read_data(const Config& config, const GamePtr& game);

/// The same, with the training split taken from `positions` in `config` unless that is null.
DataSettings read_training_data(const Config& config, const GamePtr& game, bool transitions);

/// From `games`, `opening_plies` and `batch` in `config`.
ArenaSettings read_arena(const Config& config, const GameSpec& spec, std::uint64_t seed);

/// Openings or levels to play from: none if `positions` is null.
std::vector<PositionRecord> read_openings(const Config& positions, const Game& game);

/// From `batch` in `config`.
Answering read_answering(const Config& config, std::uint64_t seed);

/// Null, for never, is 0.
double read_resignation(const Config& resign_below, const GameSpec& spec);

/// The file under `positions`, or else the one line under `moves`, or else the start.
std::vector<PositionRecord> read_given_positions(const Config& config, const Game& game);

}  // namespace mctsnet
