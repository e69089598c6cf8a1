// A file with a line of play on each line: bare, with a score as in Pons' files, or as one column
// of a table. docs/commands.md has the rules.
#pragma once

#include <filesystem>

#include "games/notation.h"

namespace mctsnet::detail {

/// A line that is bad or has two readings is rejected. If all are, and few even begin with a move,
/// the file is somebody's notes, and an InputError with the first line's reason.
void read_move_lists(const Game& game, const std::filesystem::path& path, Records& records);

}  // namespace mctsnet::detail
