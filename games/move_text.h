// Lines of play as people write them: the moves, after "[SETUP]" if they do not begin at the start.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "games/line.h"

namespace mctsnet {

std::vector<std::string> move_texts(const Game& game, const Line& line);

/// Moves run together if none begins like another ("4453"), and have commas between them otherwise.
std::string line_text(const Game& game, const Line& line);

/// Reads moves in either case, separated by spaces or commas or, where that has one reading, run
/// together. A forced pass may be left out. Throws InputError naming the first bad move.
class LineParser {
 public:
  explicit LineParser(const Game& game);

  Line parse(std::string_view text) const;
  /// Plays further moves.
  void extend(Line& line, std::string_view text) const;

 private:
  /// The length of a leading hyphen or move number ("12."), where neither could be part of a move.
  std::size_t decoration_before(std::string_view word) const;
  /// The move that `word` begins with, legal or not; all of it if moves cannot run together.
  std::string_view first_move(std::string_view word, StateView state) const;
  void play(std::string_view move, int number, Line& line) const;

  const Game& game_;
  /// In lower case, ascending.
  std::vector<std::string> texts_;
  bool may_run_together_ = true;
};

inline Line parse_line(const Game& game, std::string_view text) {
  return LineParser(game).parse(text);
}

}  // namespace mctsnet
