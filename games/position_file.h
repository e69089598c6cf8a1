// Files of positions: one a line, as the moves from the start. Blank lines and whatever follows
// a '#' are passed over. A Connect Four line of exactly two space-separated fields is the moves
// and a score, as in Pons' benchmark.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "games/move_text.h"

namespace mctsnet {

inline constexpr std::size_t kMaxPositionFileBytes = std::size_t{256} << 20;

struct PositionRecord {
  Line line;
  std::optional<int> score;
  /// "FILE:LINE", for messages.
  std::string source;
};

/// Reads a file, or every file under a folder in order of name, passing over hidden ones and
/// links to folders. Throws InputError, with file and line, on a bad position or if there is none.
std::vector<PositionRecord> read_positions(const Game& game, const std::filesystem::path& path);

/// The records' states. Throws InputError if in any of them no player is to move.
States playable_states(const Game& game, const std::vector<PositionRecord>& records);

}  // namespace mctsnet
