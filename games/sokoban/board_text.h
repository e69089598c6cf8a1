// One Sokoban board in the customary signs: # wall, @ player, $ box, . goal, + player on a goal,
// * box on a goal, and a space, - or _ for floor.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "games/sokoban/position.h"

namespace mctsnet {

/// The signs above; p, P, b and B for @, +, $ and *; and those of run-length encoding.
inline constexpr std::string_view kSokobanRowLetters = "#@$.+* -_pPbB0123456789|()";

/// Gathers a board line by line. Both calls throw InputError.
class SokobanBoardReader {
 public:
  /// One row, or several with '|' between them, in run-length encoding or not.
  void add_line(std::string_view line);
  /// Without the margin that all rows share.
  SokobanPosition position() const;

 private:
  std::vector<std::string> rows_;
};

/// A full rectangle, with a line end after each row.
std::string sokoban_board_text(const SokobanPosition& position);

}  // namespace mctsnet
