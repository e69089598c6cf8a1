// Othello board files: on each line "SQUARES SIDE; MOVE:SCORE; ...", with the squares by rows.
#pragma once

#include "games/notation.h"
#include "games/othello/rules.h"

namespace mctsnet {

class ObfNotation final : public Notation {
 public:
  explicit ObfNotation(const Othello& rules) : rules_(rules) {}

  /// Takes files named *.obf. A record's score is the best that its line gives to a move.
  bool read(const std::filesystem::path& file, Records& records) const override;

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
