// Connect Four on any board with width * (height + 1) <= 64.
//
// Cell (column, row) is bit column * (height + 1) + row, row 0 at the bottom. The spare bit on top
// of each column is always empty, so no line runs from one column into the next.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "games/bits.h"
#include "games/game.h"

namespace mctsnet {

class ConnectFour {
 public:
  using Cells = std::uint64_t;

  struct Position {
    /// The mover's stones.
    Cells own = 0;
    Cells occupied = 0;

    Cells other() const { return own ^ occupied; }
    int ply() const { return std::popcount(occupied); }
    Position with_stone(Cells cell) const { return {.own = other(), .occupied = occupied | cell}; }
  };

  static constexpr int kMinSide = 1;
  /// A diagonal spans 3 * (height + 2) bits, and no shift may reach 64.
  static constexpr int kMaxHeight = 19;
  static constexpr int kMaxWidth = 32;

  static bool fits(int width, int height);

  explicit ConnectFour(int width = 7, int height = 6);

  int width() const { return width_; }
  int height() const { return height_; }
  int cells() const { return width_ * height_; }
  Cells board() const { return board_; }
  Cells column_cells(int column) const {
    return ((Cells{1} << height_) - 1) << (column * stride());
  }
  /// The lowest empty cell of each column that has one.
  Cells playable(Position position) const { return (position.occupied + bottom_) & board_; }

  /// In each column, the cells under its lowest mark; all of them if it has none.
  Cells below_lowest(Cells marks) const {
    const Cells capped = marks | (board_ + bottom_);
    return (capped - bottom_) & ~capped;
  }

  bool has_four(Cells stones) const {
    const auto along = [stones](int step) {
      const Cells pairs = stones & (stones >> step);
      return pairs & (pairs >> (2 * step));
    };
    return (along(1) | along(stride() - 1) | along(stride()) | along(stride() + 1)) != 0;
  }

  GameSpec spec() const;
  static Position start() { return {}; }
  bool is_over(Position position) const {
    return position.occupied == board_ || has_four(position.other());
  }
  static int mover(Position position) { return position.ply() % 2; }

  void list_actions(Position position, ActionList& actions) const {
    const Cells open = playable(position);
    for (int column = 0; column < width_; ++column) {
      if ((open & column_cells(column)) != 0) actions.push_back(column);
    }
  }

  PlayerValues play(Position& position, Action column) const {
    const int player = mover(position);
    position = position.with_stone(playable(position) & column_cells(column));
    return has_four(position.other()) ? zero_sum(player, 1) : PlayerValues{};
  }

  PlayerValues rollout(Position position, Rng& rng) const {
    if (is_over(position)) return {};
    for (Cells open = playable(position); open != 0; open = playable(position)) {
      position = position.with_stone(nth_bit(open, rng.below(std::popcount(open))));
      if (has_four(position.other())) return zero_sum(1 - mover(position), 1);
    }
    return {};
  }

  void encode(Position position, std::span<float> planes) const;
  /// The sum marks the top of each column and, below it, whose stones they are.
  static std::uint64_t key(Position position) { return position.own + position.occupied; }
  /// The same for a position and its mirror image.
  std::uint64_t canonical_key(Position position) const {
    return std::min(key(position), key(transform(position, 1)));
  }
  Position transform(Position position, int symmetry) const;
  Action transform_action(Action column, int symmetry) const;
  static std::string action_text(Position position, Action column);
  Picture picture(Position position) const;
  std::string draw(Position position) const { return cells_text(picture(position)); }
  std::unique_ptr<Solver> solver(const SolverLimits& limits) const;

 private:
  int stride() const { return height_ + 1; }
  Cells cell_from_top(int row, int column) const {
    return Cells{1} << ((column * stride()) + height_ - 1 - row);
  }

  int width_;
  int height_;
  Cells bottom_ = 0;
  Cells board_ = 0;
};

}  // namespace mctsnet
