#pragma once

#include <string>

#include "games/game.h"

namespace mctsnet {

/// An svg element that serves both as a file and inside a page. Pieces that `before` did not have
/// are marked; it may be empty. A game without a picture gets its drawing, as text.
std::string board_svg(const Game& game, StateView state, StateView before = {});

}  // namespace mctsnet
