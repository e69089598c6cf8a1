#pragma once

#include <cstdint>
#include <vector>

#include "games/line.h"

namespace mctsnet {

/// The game's start or, in a puzzle, a random level.
Line first_line(const Game& game, Rng& rng);

/// Up to `count` lines of `plies` random moves that reach different, unfinished positions; fewer
/// only if the game has no more. In a puzzle each begins at a level of its own. Throws InputError
/// if there is none.
std::vector<Line> random_openings(const Game& game, int count, int plies, std::uint64_t seed);

/// The random openings of a match of `games`, one for each round of the seats. If the game has too
/// few they are used again in turn, with a warning.
std::vector<Line> match_openings(const Game& game, int games, int plies, std::uint64_t seed);

}  // namespace mctsnet
