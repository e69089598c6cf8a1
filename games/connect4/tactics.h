// What can be told of a Connect Four position without searching it.
#pragma once

#include <bit>
#include <cstdint>

#include "games/connect4/rules.h"

namespace mctsnet {

class ConnectFourTactics {
 public:
  using Cells = ConnectFour::Cells;
  using Position = ConnectFour::Position;

  explicit ConnectFourTactics(const ConnectFour& rules) : rules_(rules) {
    for (int column = 0; column < rules.width(); ++column) {
      const Cells cells = rules.column_cells(column);
      answering_rows_ |= cells & (0xAAAAAAAAAAAAAAAA >> std::countl_zero(cells));
    }
  }

  /// The empty cells that would complete a four of `stones`.
  Cells threats(Cells stones, Cells occupied) const {
    Cells cells = (stones << 1) & (stones << 2) & (stones << 3);
    for (int step = rules_.height(); step <= rules_.height() + 2; ++step) {
      const Cells two_before = (stones << step) & (stones << (2 * step));
      const Cells two_after = (stones >> step) & (stones >> (2 * step));
      cells |= two_before & ((stones << (3 * step)) | (stones >> step));
      cells |= two_after & ((stones >> (3 * step)) | (stones << step));
    }
    return cells & (rules_.board() ^ occupied);
  }

  /// Those that do not lose at once. Here and below, `dangers` are the other player's threats.
  Cells safe_moves(Position position, Cells dangers) const {
    Cells moves = rules_.playable(position);
    if (const Cells forced = moves & dangers; forced != 0) {
      if (!std::has_single_bit(forced)) return 0;
      moves = forced;
    }
    return moves & ~(dangers >> 1);
  }

  /// The best result, -1, 0 or 1, that is left to the mover if the other player only ever answers
  /// on top of the last stone.
  int follow_up_ceiling(Position position, Cells dangers) const {
    if ((rules_.cells() - position.ply()) % 2 == 0)
      return ceiling_given(position, dangers, answering_rows_);
    // One cell is left over, unless a column ends early in a threat on one of the other rows.
    for (Cells ends = dangers & ~answering_rows_ & ~rules_.playable(position); ends != 0;
         ends &= ends - 1) {
      const Cells column = rules_.column_cells(std::countr_zero(ends) / (rules_.height() + 1));
      if (ceiling_given(position, dangers, answering_rows_ ^ column) < 0) return -1;
    }
    return 1;
  }

  /// How early to try the move to `cell`, after which the mover has the threats `made`.
  int promise(Position position, Cells cell, Cells made, Cells dangers) const {
    const Position next = position.with_stone(cell);
    const Cells live = made & ~(dangers << 1);
    const bool spoils_own = (made & (cell << 1)) != 0;
    return (20 * std::popcount(live)) + (7 * open_twos(next.other(), next.own)) +
           ((made & rules_.playable(next)) != 0 ? 10 : 0) +
           ((cell & answering_rows_) != 0 ? 5 : 0) - (spoils_own ? 20 : 0);
  }

 private:
  /// The other player answers on `rows`. Where such a cell is playable already, it is paired with
  /// another of its kind, and each side gets one.
  int ceiling_given(Position position, Cells dangers, Cells rows) const {
    const Cells empty = rules_.board() ^ position.occupied;
    const Cells paired = rules_.playable(position) & rows;
    const Cells theirs = empty & rows & ~paired;
    const Cells ends = dangers & theirs;
    const Cells own = position.own | (empty & ~rows & rules_.below_lowest(ends));
    if (rules_.has_four(own | paired)) {
      const Cells first = paired & (0 - paired);
      if (std::popcount(paired) != 2 || rules_.has_four(own | first) ||
          rules_.has_four(own | (paired ^ first))) {
        return 1;
      }
    }
    return ends != 0 || rules_.has_four(position.other() | theirs) ? -1 : 0;
  }

  /// Rows and diagonals of four cells with two or more of `stones`, and none of `blocked`.
  int open_twos(Cells stones, Cells blocked) const {
    const Cells free = rules_.board() ^ blocked;
    int count = 0;
    for (int step = rules_.height(); step <= rules_.height() + 2; ++step) {
      const Cells free_pairs = free & (free >> step);
      const Cells both = stones & (stones >> step);
      const Cells either = stones | (stones >> step);
      count += std::popcount(free_pairs & (free_pairs >> (2 * step)) &
                             (both | (both >> (2 * step)) | (either & (either >> (2 * step)))));
    }
    return count;
  }

  ConnectFour rules_;
  /// The top row and every second one below it.
  Cells answering_rows_ = 0;
};

}  // namespace mctsnet
