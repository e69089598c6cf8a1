// Exact labels as text, small enough to ship: on each line a position's moves, and then `-`, `=` or
// `+` for the result of each of its legal moves.
#pragma once

#include <filesystem>
#include <string>

#include "data/examples.h"

namespace mctsnet {

/// For a game of two players that is won, drawn or lost. Throws InputError, with file and line.
Examples read_label_file(const std::filesystem::path& file, const GamePtr& game);

/// Of the exact ones among `examples`.
std::string label_file_text(const Examples& examples);

}  // namespace mctsnet
