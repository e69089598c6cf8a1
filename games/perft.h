#pragma once

#include <cstdint>
#include <vector>

#include "games/game.h"

namespace mctsnet {

/// For n from 0 to `depth`, the move sequences of exactly n plies from `state`.
std::vector<std::int64_t> perft(const Game& game, StateView state, int depth);

}  // namespace mctsnet
