// Positions that other rules of Go reach, and ours do not: see docs/games/go.md.
#pragma once

#include "games/go/referee.h"
#include "games/line.h"

namespace mctsnet::go {

/// The same stones without their past, so that the game is open and no move repeats a board. A ko
/// still binds whoever it bound.
Line afresh(const Referee& referee, StateView state, int mover);

/// After a move whose verdict is suicide. Empty if it is of one stone, which no rules allow.
std::optional<Line> after_suicide(const Referee& referee, StateView state, Action action);

}  // namespace mctsnet::go
