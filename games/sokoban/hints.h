// What a tower is told of a Sokoban position beside its four planes. Each convolution sees one cell
// further, so a tower would spend most of its depth on following corridors.
#pragma once

#include "games/game.h"

namespace mctsnet {

/// Six planes for a board of `size`. For each of the player's first steps, the cells to which a
/// shortest walk begins so, as 0.9^steps. Then, for a box alone in the room on each cell,
/// 0.9^pushes to the nearest goal, and the share of the goals that it could reach.
Hints sokoban_hints(int size);

}  // namespace mctsnet
