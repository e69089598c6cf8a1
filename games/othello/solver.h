// An exact Othello endgame solver: null-window alpha-beta with a transposition table. Moves that
// leave the fewest replies come first; near the end, those in a quadrant with an odd number of
// empty squares.
//
// The score is the mover's lead in discs, with the empty squares going to the winner.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "games/othello/rules.h"
#include "games/solver.h"
#include "games/transposition_table.h"

namespace mctsnet {

class OthelloSolver final : public Solver {
 public:
  OthelloSolver(const Othello& rules, const SolverLimits& limits);

  Solution solve(StateView state) override;
  std::optional<int> score(StateView state) override;

 private:
  using Squares = Othello::Squares;
  using Discs = Othello::Discs;

  /// What is known of a position's score.
  struct Bounds {
    std::int8_t lower = -64;
    std::int8_t upper = 64;
    /// The bit of the move that proved `lower`, or -1.
    std::int8_t best_bit = -1;
  };

  struct Candidate {
    Discs next;
    int bit;
    /// Lower is tried sooner.
    int rank;
  };

  /// -1, 0 or 1 for the mover, which is cheaper than the score.
  int outcome(Discs discs);
  /// A bound on the score that lies on the same side of `threshold` as the score: at most the
  /// threshold, or above it.
  int probe(Discs discs, int threshold);
  /// The same where so little is left that the table and sorting cost more than they save.
  int probe_last_squares(Discs discs, int threshold, bool after_pass = false) const;
  int last_square_score(Discs discs, Squares square) const;

  int rank(Discs next, Squares square) const;
  Squares in_odd_quadrants(Squares empty) const;

  Othello rules_;
  SolverBudget budget_;
  TranspositionTable<Discs, Bounds> table_;
  Squares corners_ = 0;
  std::array<Squares, 4> quadrants_{};
};

}  // namespace mctsnet
