// What a tower is told of a Connect Four position beside its stones. A game is won by threats on
// the right rows, and a few 3x3 convolutions can neither count the stones nor see many lines.
#pragma once

#include "games/connect4/rules.h"

namespace mctsnet {

/// Ten planes of empty cells. The first are the playable ones, and the second those on the mover's
/// rows: the odd ones for the first player. Then, for the mover and again for the other player,
/// those that lie in an open line with three of that player's stones; in one with two; in such
/// lines of two directions; and in a line whose empty cells are all on that player's rows.
Hints hints_for(const ConnectFour& rules);

}  // namespace mctsnet
