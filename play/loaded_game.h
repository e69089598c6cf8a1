// The first game of an SGF file, as GTP's `loadsgf` takes it.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "games/line.h"

namespace mctsnet::detail {

struct SgfHeader {
  /// Each is empty if the file does not say.
  std::optional<int> size;
  std::optional<double> komi;
};

/// Both throw InputError.
SgfHeader read_sgf_header(const std::filesystem::path& file);
/// The game before each move that somebody played, and after the last.
std::vector<Line> read_sgf_positions(const Game& game, const std::filesystem::path& file);

}  // namespace mctsnet::detail
