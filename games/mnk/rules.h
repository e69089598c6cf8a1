// The m,n,k game: two to four players take turns to put a stone on an empty cell, and the first
// with k or more in a row wins 1, which the others pay in equal parts. A full board is a draw.
#pragma once

#include "games/game.h"

namespace mctsnet {

struct MnkSettings {
  static constexpr int kMaxSide = 19;

  int width = 4;
  int height = 3;
  int k = 3;
  int players = 3;
};

GamePtr make_mnk(const MnkSettings& settings);

}  // namespace mctsnet
