// An exact Connect Four solver: null-window alpha-beta with a transposition table, over only the
// moves that do not lose at once, cut short wherever tactics.h or a book knows the result.
//
// Scores are Pascal Pons': 0 for a draw, otherwise one more than the stones that the winner has
// left at the end, negative if the mover loses.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "games/connect4/book.h"
#include "games/connect4/tactics.h"
#include "games/solver.h"

namespace mctsnet {

class ConnectFourSolver final : public Solver {
 public:
  using Position = ConnectFour::Position;

  /// `book` must outlive it.
  ConnectFourSolver(const ConnectFour& rules, const SolverLimits& limits,
                    const ConnectFourBook* book = nullptr);

  Solution solve(StateView state) override;
  std::optional<int> score(StateView state) override;
  /// -1, 0 or 1 for the mover of a game that is not over, which is far cheaper than the score.
  int outcome(Position position);

 private:
  using Cells = ConnectFour::Cells;

  /// What is known of a position's score. It holds whole keys, so it is never wrong.
  struct Bounds {
    std::uint64_t key = ~std::uint64_t{0};
    std::int16_t lower = 0;
    std::int16_t upper = 0;
    /// The nodes that it took. The cheapest of a bucket makes room.
    std::uint32_t work = 0;
  };
  struct alignas(64) Bucket : std::array<Bounds, 4> {};

  struct Candidate {
    Position next;
    /// Those of the player who has moved.
    Cells threats;
    std::uint64_t key;
    int promise;
  };

  int settle(Position position);
  /// A bound on the score that lies on the same side of `threshold` as the score: at most the
  /// threshold, or above it. The mover must have no win in one; `dangers` are the other's threats.
  int probe(Position position, Cells dangers, int threshold);
  /// The same, once nothing is known that would settle it.
  int probe_moves(Position position, Cells dangers, int threshold, int lower);

  bool can_win_now(Position position) const;
  Cells dangers_in(Position position) const {
    return tactics_.threats(position.other(), position.occupied);
  }
  /// The score of a win whose last stone makes `ply` stones in all.
  int win_score(int ply) const { return ((rules_.cells() - ply) / 2) + 1; }

  std::uint64_t key_of(Position position) const;
  Bucket& bucket(std::uint64_t key) {
    return table_[(key * 0x9E3779B97F4A7C15) >> (64 - table_bits_)];
  }
  const Bounds* find(std::uint64_t key);
  void store(Bounds bounds);
  void grow_table_if_busy();

  ConnectFour rules_;
  ConnectFourTactics tactics_;
  const ConnectFourBook* book_;
  SolverBudget budget_;
  std::vector<Cells> columns_centre_first_;
  /// Not a TranspositionTable: a probe here is so short that prefetching its bucket matters.
  std::vector<Bucket> table_;
  int table_bits_;
  std::uint64_t nodes_ = 0;
};

}  // namespace mctsnet
