// What the properties of an SGF game mean in Go.
#pragma once

#include <string>
#include <variant>

#include "games/go/referee.h"
#include "games/go/sgf_syntax.h"
#include "games/notation.h"

namespace mctsnet::go {

/// Replays the main line. The record's `source` is left to the caller.
std::variant<PositionRecord, sgf::Fault> read_game(const Referee& referee,
                                                   const sgf::GameTree& game);

/// One game tree, with a result if the game is over.
std::string write_game(const Referee& referee, const Line& line);

}  // namespace mctsnet::go
