// The fewest moves that solve each position of one Sokoban level.
//
// A breadth-first search pulls the boxes back from the goals, only as far as the questions so far
// have needed. What it has reached is exact, and once it has run out, what it has not is dead. The
// distances of all the player's cells under one arrangement of boxes lie side by side, so a step
// that pulls nothing, as most do, needs no hashing.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "games/puzzle.h"
#include "games/sokoban/position.h"

namespace mctsnet {

class SokobanDistances {
 public:
  explicit SokobanDistances(const SokobanPosition& position);

  /// Whether it is of this level, with the player in the same enclosure.
  bool covers(const SokobanPosition& position) const;
  /// Empty if the position is dead. After Unsolved the search can go on where it stopped.
  std::optional<int> fewest_moves(const SokobanPosition& position, SolverBudget& budget);

 private:
  /// A cell of the player's enclosure, numbered from 1.
  using Spot = std::uint16_t;
  /// Where an arrangement's words begin: one for each spot, kNoSpot too, and then its boxes.
  using Row = std::uint32_t;

  struct Visit {
    Row row;
    Spot player;
  };

  static constexpr Spot kNoSpot = 0;
  static constexpr Row kNoRow = ~Row{0};
  /// A spot's word is a distance or one of these.
  static constexpr std::uint16_t kUnreached = 0xFFFF;
  static constexpr std::uint16_t kWall = 0xFFFE;
  static constexpr std::uint16_t kBox = 0xFFFD;
  /// Rows are kept in pages, so that growing copies nothing and moves nothing.
  static constexpr Row kPageWords = 1 << 15;

  void map_enclosure();
  void find_live_spots();
  /// Those of the cells that lie in the enclosure, ascending.
  std::vector<Spot> spots_of(std::span<const SokobanPosition::Cell> cells) const;
  /// Spares the search the positions that it could only refute by running out.
  bool is_plainly_dead(std::span<const Spot> boxes) const;

  void expand_next();
  void reach(Row row, Spot player, int distance);
  std::optional<int> known_distance(std::span<const Spot> boxes, Spot player);

  std::uint16_t* words(Row row) { return &pages_[row / kPageWords][row % kPageWords]; }
  std::span<const Spot> boxes_of(Row row) {
    return {words(row) + neighbours_.size(), goals_.size()};
  }
  /// The slot of the index that holds the arrangement's row, or should.
  Row& slot_of(std::span<const Spot> boxes);
  Row row_for(std::span<const Spot> boxes);
  void grow_index();
  /// What the tables may take before the next look at the budget.
  std::size_t bytes_needed() const;

  SokobanPosition level_;
  std::vector<Spot> spot_by_cell_;
  std::vector<std::array<Spot, kDirections>> neighbours_;
  std::vector<Spot> goals_;
  /// Whether a box alone on the spot could be pushed to some goal.
  std::vector<bool> is_live_;

  std::vector<std::vector<std::uint16_t>> pages_;
  std::size_t rows_ = 0;
  std::vector<Row> index_;
  std::deque<Visit> queue_;
  std::vector<Spot> pulled_;
};

}  // namespace mctsnet
