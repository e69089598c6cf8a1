// What the properties of an SGF game mean in Hex, as HexGui writes them.
#pragma once

#include <string>

#include "games/hex/rules.h"
#include "games/sgf_file.h"

namespace mctsnet::hex {

/// Replays the main line. Throws RecordError.
PositionRecord read_game(const Hex& rules, const sgf::GameTree& game);

/// One game tree, with a result if the game is over.
std::string write_game(const Hex& rules, const Line& line);

}  // namespace mctsnet::hex
