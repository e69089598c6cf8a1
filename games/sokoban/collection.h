// Files of Sokoban levels: boards, with titles, notes and prose of any kind between them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "games/notation.h"

namespace mctsnet {

/// Whether some line is a row of a board with more on it than walls. In a list of moves such a
/// line could only be an odd comment.
bool is_sokoban_collection(std::string_view text);

/// The levels in their order. Throws InputError, naming `file` and the line, on a bad one.
std::vector<PositionRecord> parse_sokoban_collection(std::string_view text,
                                                     const std::string& file);

}  // namespace mctsnet
