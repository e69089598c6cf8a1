// Solvable Sokoban levels, made as Boxoban's were (Racanière et al. 2017): a random walk carves a
// room, the boxes start on their goals, and the player pulls them away. Of several such scrambles
// the one that moved the boxes furthest, and changed between them most often, is kept.
#pragma once

#include <cstdint>

#include "games/sokoban/position.h"

namespace mctsnet {

inline constexpr int kMinGeneratedSize = 6;
inline constexpr int kMaxGeneratedSize = 16;

/// More would seldom all find a way off their goals.
constexpr int most_generated_boxes(int size) { return size < 10 ? size - 4 : 6; }

/// A square level that `max_moves` are enough to solve, with no box and no player on a goal.
SokobanPosition generate_sokoban_level(int size, int boxes, int max_moves, std::uint64_t seed);

}  // namespace mctsnet
