#pragma once

#include <cstdint>
#include <vector>

#include "games/move_text.h"

namespace mctsnet {

/// Up to `count` lines of `plies` random moves that reach different, unfinished positions; fewer
/// only if the game has no more. Throws InputError if it has none.
std::vector<Line> random_openings(const Game& game, int count, int plies, std::uint64_t seed);

}  // namespace mctsnet
