// A file with a line of play on each line: bare, with a score as in Pons' files, or as one column
// of a table. docs/commands.md has the rules.
#pragma once

#include <filesystem>
#include <vector>

#include "games/notation.h"

namespace mctsnet::detail {

/// Throws InputError, with file and line, on a line that is bad or has two readings.
std::vector<PositionRecord> read_move_lists(const Game& game, const std::filesystem::path& path);

}  // namespace mctsnet::detail
