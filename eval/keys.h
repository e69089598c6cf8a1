// The config keys that several commands share, as plain settings.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/config/config.h"
#include "eval/accuracy.h"
#include "eval/arena.h"
#include "games/position_file.h"
#include "games/solver.h"

namespace mctsnet {

/// Of games, positions or examples.
inline constexpr int kMaxBatch = 65'536;

/// Passes over a section that a run does not use, unless the command line set part of it.
void pass_over(const Config& section, std::string_view reason);

std::uint64_t read_seed(const Config& seed);

/// Null is every core.
int read_threads(const Config& threads);

/// In bytes, from `gigabytes` in `config`. Empty if that is null.
std::optional<double> read_memory_limit(const Config& config);

SolverLimits read_solver_limits(const Config& solver);

/// Null stands for the game's own landmark.
int read_ply(const Config& ply, int landmark, const GameSpec& spec);

/// From `games`, `opening_plies` and `batch` in `config`.
ArenaSettings read_arena(const Config& config, const GameSpec& spec, std::uint64_t seed);

/// Openings or levels to play from: none if `positions` is null.
Records read_openings(const Config& positions, const Game& game, const RecordCheck& check);

/// From `batch` in `config`.
DecisionSettings read_decision_settings(const Config& config, std::uint64_t seed);

/// Null, for never, is 0.
double read_resignation(const Config& resign_below, const GameSpec& spec);

/// The file under `positions`, or else the one line under `moves`, or else the start.
Records read_given_positions(const Config& config, const Game& game, const RecordCheck& check);

/// A last line for a command's text, if any records were left out.
inline std::string skipped_text(std::size_t skipped) {
  return skipped == 0 ? "" : fmt::format("\nRecords skipped: {}; the log says why\n", skipped);
}

}  // namespace mctsnet
