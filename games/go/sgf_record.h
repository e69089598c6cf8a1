// What the properties of an SGF game mean in Go.
#pragma once

#include <string>

#include "games/go/referee.h"
#include "games/sgf_file.h"

namespace mctsnet::go {

/// Replays the main line. Throws RecordError.
PositionRecord read_game(const Referee& referee, const sgf::GameTree& game);

/// One game tree, with a result if the game is over.
std::string write_game(const Referee& referee, const Line& line);

}  // namespace mctsnet::go
