// An exact Hex solver: depth-first search in which each result comes with its carrier, the empty
// cells that the winner needs. A move outside the carrier of one refutation falls to the same
// refutation, so the loser tries only the cells that all of them share (the "mustplay" of Hayward
// and others). Cells on both players' shortest paths are tried first.
#pragma once

#include <array>
#include <cstdint>

#include "games/hex/rules.h"
#include "games/solver.h"
#include "games/transposition_table.h"

namespace mctsnet {

class HexSolver final : public Solver {
 public:
  HexSolver(const Hex& rules, const SolverLimits& limits);

  Solution solve(StateView state) override;

 private:
  using Cells = Hex::Cells;
  using Position = Hex::Position;
  /// By bit. Lower is tried sooner.
  using Ranks = std::array<std::int16_t, hex::kBits>;

  struct Proof {
    bool mover_wins = false;
    /// The winner would still win if every other empty cell were the loser's.
    Cells carrier;
  };

  /// Of a position that is not over, the cells where the mover wins. A swap must not be open.
  Cells winning_cells(const Position& position);
  /// For any position, finished or with a swap to come.
  bool mover_wins(const Position& position);
  /// For a position that is not over, as if there were no swap.
  Proof prove(const Position& position);
  Proof search(const Position& position);

  /// The empty cells that touch each of the player's edges, at once or through their stones.
  std::array<Cells, 2> edge_fronts(const Position& position, int player) const;
  /// Adds to each empty cell's rank the stones that `player` needs to reach it from `front`.
  void add_distances(const Position& position, int player, Cells front, Ranks& ranks) const;

  Hex rules_;
  SolverBudget budget_;
  TranspositionTable<Position, Proof> table_;
  Ranks off_centre_{};
};

}  // namespace mctsnet
