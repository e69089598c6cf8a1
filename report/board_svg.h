#pragma once

#include <filesystem>
#include <string>

#include "games/game.h"

namespace mctsnet {

/// An svg element that serves both as a file and inside a page. Pieces that `before` did not have
/// are marked; it may be empty. A game without a picture gets its drawing, as text.
std::string board_svg(const Game& game, StateView state, StateView before = {});

/// The x and y in that svg of the piece that a move has placed, or of the player that it has moved.
std::optional<std::array<int, 2>> place_of_move(const Game& game, StateView state,
                                                StateView before);

/// Throws InputError if a file is there that is no such picture.
void check_board_file(const std::filesystem::path& file);

}  // namespace mctsnet
