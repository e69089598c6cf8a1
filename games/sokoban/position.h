// A Sokoban level and the state of play in it, as one small value.
//
// Collections hold wide levels with few boxes and narrow ones with many, so a bitmap of the floor
// and the lists of goals and boxes share one buffer. Whatever a level leaves of it stays zero.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

namespace mctsnet {

class SokobanPosition {
 public:
  /// Numbered by rows.
  using Cell = std::uint16_t;

  static constexpr int kMaxSide = 255;
  /// A level fits if cells + kCellsPerBox * boxes is at most kCapacity.
  static constexpr int kCapacity = 2496;
  static constexpr int kCellsPerBox = 32;
  static constexpr int kMaxBoxes = kCapacity / (kCellsPerBox + 1);

  static bool fits(int height, int width, int boxes) {
    return height <= kMaxSide && width <= kMaxSide && boxes <= kMaxBoxes &&
           (height * width) + (kCellsPerBox * boxes) <= kCapacity;
  }

  SokobanPosition() = default;
  /// All wall, until `add_floor`. The floor that the player can reach must not touch the edge.
  SokobanPosition(int height, int width, std::span<const Cell> goals, std::span<const Cell> boxes,
                  int player);

  int height() const { return height_; }
  int width() const { return width_; }
  int cells() const { return height_ * width_; }
  int player() const { return player_; }
  int steps() const { return steps_; }
  /// Both ascending, so that equal positions have equal bytes.
  std::span<const Cell> goals() const { return std::span(words_).subspan(floor_words(), boxes_); }
  std::span<const Cell> boxes() const {
    return std::span(words_).subspan(floor_words() + boxes_, boxes_);
  }

  /// Whatever is not wall, outside the level's walls too.
  bool is_floor(int cell) const { return ((words_[cell / 16] >> (cell % 16)) & 1) != 0; }
  bool has_goal(int cell) const { return std::ranges::count(goals(), cell) != 0; }
  bool has_box(int cell) const { return std::ranges::count(boxes(), cell) != 0; }
  bool is_solved() const { return std::ranges::equal(boxes(), goals()); }
  /// Whether its edge is not all wall, as is usual in a level that a person drew.
  bool is_ragged() const { return is_ragged_; }
  /// Whether the two have the same floor and goals.
  bool is_same_level(const SokobanPosition& other) const;

  void add_floor(int cell);
  void move_box(int from, int to);
  void step_to(int cell) {
    player_ = cell;
    ++steps_;
  }

  /// Of all but the steps.
  std::uint64_t hash() const;
  SokobanPosition transformed(int symmetry) const;

 private:
  int floor_words() const { return (cells() + 15) / 16; }

  Cell player_ = 0;
  std::uint16_t steps_ = 0;
  std::uint8_t height_ = 0;
  std::uint8_t width_ = 0;
  std::uint8_t boxes_ = 0;
  bool is_ragged_ = false;
  /// A bit a cell of floor, then the goals, then the boxes.
  std::array<std::uint16_t, kCapacity / 16> words_{};
};

/// Replaces `from` among ascending `cells`, and keeps them ascending.
inline void replace_in_order(std::span<std::uint16_t> cells, int from, int to) {
  std::size_t at = std::ranges::find(cells, from) - cells.begin();
  for (; at + 1 < cells.size() && cells[at + 1] < to; ++at) cells[at] = cells[at + 1];
  for (; at > 0 && cells[at - 1] > to; --at) cells[at] = cells[at - 1];
  cells[at] = to;
}

}  // namespace mctsnet
