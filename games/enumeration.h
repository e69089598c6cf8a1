#pragma once

#include <vector>

#include "games/line.h"

namespace mctsnet {

inline constexpr int kMaxEnumeratedPositions = 1'000'000;

/// A shortest line to each position that can follow the game's start, finished games included, in
/// order of length. Throws InputError if there are more than kMaxEnumeratedPositions.
std::vector<Line> enumerate_positions(const Game& game);

}  // namespace mctsnet
