// Files of whole games of Othello. One that stops early is a game record only if it has a result.
#pragma once

#include <filesystem>

#include "games/notation.h"

namespace mctsnet::othello {

/// Tags such as `[Result "34-30"]`, and then the moves.
void read_pgn(const Game& game, const std::filesystem::path& file, Records& records);

/// The Generic Game Format of the GGS server, whose syntax is SGF's.
void read_ggf(const Game& game, const std::filesystem::path& file, Records& records);

}  // namespace mctsnet::othello
