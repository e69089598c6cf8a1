// An exact Connect Four solver: null-window alpha-beta with a transposition table, over only the
// moves that do not lose at once, those that make the most threats first.
//
// Scores are Pascal Pons': 0 for a draw, otherwise one more than the stones that the winner has
// left at the end, negative if the mover loses. Milliseconds from ply 14 of the 7x6 board; the
// first few plies take minutes.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "games/connect4/rules.h"
#include "games/solver.h"

namespace mctsnet {

class ConnectFourSolver final : public Solver {
 public:
  ConnectFourSolver(const ConnectFour& rules, const SolverLimits& limits);

  Solution solve(StateView state) override;
  std::optional<int> score(StateView state) override;

 private:
  using Cells = ConnectFour::Cells;
  using Position = ConnectFour::Position;

  /// What is known of a position's score. It holds whole keys, so it is never wrong.
  struct Bounds {
    std::uint64_t key = ~std::uint64_t{0};
    std::int16_t lower = 0;
    std::int16_t upper = 0;
  };

  /// -1, 0 or 1 for the mover, which is far cheaper than the score.
  int outcome(Position position);
  /// A bound on the score that lies on the same side of `threshold` as the score: at most the
  /// threshold, or above it. The mover must have no win in one.
  int probe(Position position, int threshold);

  bool can_win_now(Position position) const;
  /// The score of a win whose last stone makes `ply` stones in all.
  int win_score(int ply) const { return ((rules_.cells() - ply) / 2) + 1; }
  /// The empty cells that would complete a four of `stones`.
  Cells threats(Cells stones, Cells occupied) const;
  Cells safe_moves(Position position) const;
  /// An upper bound on the score, from the strategy of always answering in the same column.
  int follow_up_ceiling(Position position) const;

  Bounds& slot(Position position);
  void grow_table_if_busy();

  ConnectFour rules_;
  SolverBudget budget_;
  std::vector<Cells> columns_centre_first_;
  /// The top row and every second one below it.
  Cells answering_rows_ = 0;
  /// Not a TranspositionTable: a probe here is so short that prefetching its slot matters.
  std::vector<Bounds> table_;
  int table_bits_;
  std::uint64_t nodes_ = 0;
};

}  // namespace mctsnet
