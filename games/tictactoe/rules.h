// Tic-tac-toe. Cells are 0-8 by rows.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "games/game.h"

namespace mctsnet {

class TicTacToe {
 public:
  /// A bit a cell.
  struct Position {
    std::uint16_t own = 0;
    std::uint16_t other = 0;
  };

  static GameSpec spec();
  static Position start() { return {}; }
  static bool is_over(Position position);
  static int mover(Position position);
  static void list_actions(Position position, ActionList& actions);
  static PlayerValues play(Position& position, Action cell);
  static void encode(Position position, std::span<float> planes);
  static std::uint64_t key(Position position);
  static Position transform(Position position, int symmetry);
  static Action transform_action(Action cell, int symmetry);
  static std::string action_text(Position position, Action cell);
  static Picture picture(Position position);
  static std::string draw(Position position) { return cells_text(picture(position)); }
};

}  // namespace mctsnet
