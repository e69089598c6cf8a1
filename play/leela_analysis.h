// A search as Leela Zero's `lz-analyze` shows it, which Sabaki and Lizzie draw on the board.
#pragma once

#include <string>

#include "games/agent.h"

namespace mctsnet::detail {

/// One line, with the moves that were tried and the agent's choice first. `view` is null for an
/// agent that grows no tree.
std::string leela_analysis(const Game& game, const Decision& decision, SearchView* view);

}  // namespace mctsnet::detail
