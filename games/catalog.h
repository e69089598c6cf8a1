#pragma once

#include "core/registry.h"
#include "games/game.h"

namespace mctsnet {

/// The games that `game=` can name.
using Games = Registry<GamePtr>;

}  // namespace mctsnet
