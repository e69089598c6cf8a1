#include "games/sokoban/position.h"

#include "core/error.h"
#include "core/random.h"
#include "games/square.h"

namespace mctsnet {

SokobanPosition::SokobanPosition(int height, int width, std::span<const Cell> goals,
                                 std::span<const Cell> boxes, int player)
    : player_(player), height_(height), width_(width), boxes_(boxes.size()) {
  check(fits(height, width, std::ssize(boxes)), "the level fits a position");
  check(goals.size() == boxes.size(), "each box has a goal");
  std::ranges::partial_sort_copy(goals, std::span(words_).subspan(floor_words(), boxes_));
  std::ranges::partial_sort_copy(boxes, std::span(words_).subspan(floor_words() + boxes_, boxes_));
}

bool SokobanPosition::is_same_level(const SokobanPosition& other) const {
  return height_ == other.height_ && width_ == other.width_ && boxes_ == other.boxes_ &&
         std::equal(words_.begin(), words_.begin() + floor_words() + boxes_, other.words_.begin());
}

void SokobanPosition::add_floor(int cell) {
  words_[cell / 16] |= 1 << (cell % 16);
  const int row = cell / width_;
  const int column = cell % width_;
  is_ragged_ |= row == 0 || row == height_ - 1 || column == 0 || column == width_ - 1;
}

void SokobanPosition::move_box(int from, int to) {
  replace_in_order(std::span(words_).subspan(floor_words() + boxes_, boxes_), from, to);
}

std::uint64_t SokobanPosition::hash() const {
  std::uint64_t bits = mix_bits((std::uint64_t{player_} << 16) | (height_ << 8) | width_);
  for (const std::uint16_t word : std::span(words_).first(floor_words() + (2 * boxes_))) {
    bits = mix_bits(bits ^ word);
  }
  return bits;
}

SokobanPosition SokobanPosition::transformed(int symmetry) const {
  const auto image_of = [&](int cell) { return transform_cell(cell, height_, width_, symmetry); };
  std::array<Cell, kMaxBoxes> new_goals{};
  std::array<Cell, kMaxBoxes> new_boxes{};
  std::ranges::transform(goals(), new_goals.begin(), image_of);
  std::ranges::transform(boxes(), new_boxes.begin(), image_of);
  const bool transposes = (symmetry & 4) != 0;
  SokobanPosition image(transposes ? width_ : height_, transposes ? height_ : width_,
                        std::span(new_goals).first(boxes_), std::span(new_boxes).first(boxes_),
                        image_of(player_));
  image.steps_ = steps_;
  for (int cell = 0; cell < cells(); ++cell) {
    if (is_floor(cell)) image.add_floor(image_of(cell));
  }
  return image;
}

}  // namespace mctsnet
