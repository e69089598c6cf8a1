// Files of Sokoban levels: boards, with titles, notes and prose of any kind between them.
#pragma once

#include <string>
#include <string_view>

#include "games/notation.h"

namespace mctsnet {

/// Whether some line is a row of a board with more on it than walls. In a list of moves such a
/// line could only be an odd comment.
bool is_sokoban_collection(std::string_view text);

/// Adds the levels in their order.
void read_sokoban_collection(std::string_view text, const std::string& file, Records& records);

}  // namespace mctsnet
