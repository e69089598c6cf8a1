// Lines of play as people write them.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "games/game.h"

namespace mctsnet {

/// Moves from the start, and where they lead.
struct Line {
  std::vector<Action> moves;
  State state;
};

/// The text of each of `moves`, played from the start.
std::vector<std::string> move_texts(const Game& game, std::span<const Action> moves);

/// Moves run together where the game allows it ("4453"), otherwise with commas between them.
std::string line_text(const Game& game, std::span<const Action> moves);

/// Reads moves in either case, separated by spaces or commas or, where every move of the game is
/// told apart by how it begins, run together. Throws InputError naming the first bad move.
Line parse_line(const Game& game, std::string_view text);

}  // namespace mctsnet
