#pragma once

#include "games/game.h"

namespace mctsnet {

/// `game` with moves that change nothing and earn nothing. A search inside it does all the same
/// arithmetic and learns nothing of the future: the control for "is it the search that helps?".
GamePtr make_sham(GamePtr game);

}  // namespace mctsnet
