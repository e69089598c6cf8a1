// Where Black's handicap stones go in Go, as cells by rows from the top.
#pragma once

#include <vector>

#include "games/game.h"

namespace mctsnet::detail {

/// GTP's fixed placement. Both throw InputError with the protocol's words.
std::vector<Action> fixed_handicap(int stones, int size);

/// For up to all the points but one: the fixed ones first, and then wherever there is most room.
std::vector<Action> free_handicap(int stones, int size);

}  // namespace mctsnet::detail
