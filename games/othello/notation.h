// Othello's setups, and its board files (OBF): on each line "SQUARES SIDE; MOVE:SCORE; ...", with
// the squares by rows. game_files.h has the files of whole games.
#pragma once

#include "games/notation.h"
#include "games/othello/rules.h"

namespace mctsnet {

class OthelloNotation final : public Notation {
 public:
  explicit OthelloNotation(const Othello& rules) : rules_(rules) {}

  /// In OBF a record's score is the best that its line gives to a move.
  bool read(const std::filesystem::path& file, Records& records) const override;
  std::vector<std::string> formats() const override { return {"OBF", "PGN", "GGF"}; }

  /// "SQUARES SIDE", as a line of such a file begins.
  std::string setup_text(StateView state) const override;
  Line parse_setup(std::string_view text) const override;

 private:
  /// In lower case, and without blanks.
  PositionRecord parse_record(std::string_view text) const;
  int parse_move_score(std::string_view field, const Othello::Position& position) const;

  Othello rules_;
};

}  // namespace mctsnet
