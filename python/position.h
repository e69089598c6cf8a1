#pragma once

#include "games/line.h"

namespace mctsnet::python {

/// What Python calls a State.
struct Position {
  GamePtr game;
  Line line;
};

/// Throws InputError unless there are some, each is of `game`, and a player is to move in it.
States turns_in(const std::vector<Position>& positions, const Game& game);

}  // namespace mctsnet::python
