#include <array>
#include <vector>

#include "tests/support/catch.h"
#include "tests/support/positions.h"

namespace mctsnet {
namespace {

/// The hints of docs/games/connect4.md, worked out cell by cell.
class PlainHints {
 public:
  PlainHints(const GameSpec& spec, std::vector<float> stones, int mover)
      : width_(spec.width), height_(spec.height), mover_(mover), planes_(std::move(stones)) {
    planes_.resize(std::size_t{12} * width_ * height_);
    for (int row = 0; row < height_; ++row) {
      for (int column = 0; column < width_; ++column) {
        if (is_empty(row, column)) describe(row, column);
      }
    }
  }

  const std::vector<float>& planes() const { return planes_; }

 private:
  struct Lines {
    bool three = false;
    bool two = false;
    bool on_rows = false;
  };

  float& at(int plane, int row, int column) {
    return planes_[(((plane * height_) + row) * width_) + column];
  }
  bool is_empty(int row, int column) { return at(0, row, column) + at(1, row, column) == 0; }
  bool is_row_of(int side, int row) const { return (height_ - 1 - row) % 2 == (mover_ + side) % 2; }

  Lines lines_through(int side, int row, int column, int down, int right) {
    Lines found;
    for (int first = -3; first <= 0; ++first) {
      int stones = 0;
      int empty = 0;
      int on_rows = 0;
      for (int step = first; step < first + 4; ++step) {
        const int y = row + (step * down);
        const int x = column + (step * right);
        if (y < 0 || y >= height_ || x < 0 || x >= width_) continue;
        stones += static_cast<int>(at(side, y, x));
        empty += static_cast<int>(is_empty(y, x));
        on_rows += static_cast<int>(is_empty(y, x) && is_row_of(side, y));
      }
      found.three |= stones == 3 && empty == 1;
      found.two |= stones == 2 && empty == 2;
      found.on_rows |= stones + on_rows == 4;
    }
    return found;
  }

  void describe(int row, int column) {
    at(2, row, column) = static_cast<float>(row == height_ - 1 || !is_empty(row + 1, column));
    at(3, row, column) = static_cast<float>(is_row_of(0, row));
    for (const int side : {0, 1}) {
      const int first = 4 + (4 * side);
      for (const auto& [down, right] : {std::pair(0, 1), {1, 0}, {1, 1}, {1, -1}}) {
        const Lines lines = lines_through(side, row, column, down, right);
        if (lines.three) at(first, row, column) = 1;
        if (lines.two) at(first + 2, row, column) = at(first + 1, row, column);
        if (lines.two) at(first + 1, row, column) = 1;
        if (lines.on_rows) at(first + 3, row, column) = 1;
      }
    }
  }

  int width_;
  int height_;
  int mover_;
  std::vector<float> planes_;
};

TEST_CASE("the hints of every position in a batch are those that their definition gives") {
  const auto [width, height] = GENERATE(std::pair(7, 6), std::pair(6, 5), std::pair(8, 7),
                                        std::pair(3, 19), std::pair(21, 2));
  const GamePtr game = connect4_game(width, height);
  Rng rng(0);
  for (int round = 0; round < 5; ++round) {
    States positions;
    std::vector<float> expected;
    for (State state = game->start(); !game->is_over(state);
         game->play(state, random_action(*game, state, rng))) {
      positions.push_back(state);
      States one;
      one.push_back(state);
      std::vector<float> stones(game->spec().encoded_size());
      game->encode(one, stones);
      const PlainHints hints(game->spec(), stones, game->mover(state));
      expected.insert(expected.end(), hints.planes().begin(), hints.planes().end());
    }
    std::vector<float> planes(expected.size(), 7);
    encode_for_network(*game, positions, /*with_hints=*/true, planes);
    REQUIRE(planes == expected);
  }
}

}  // namespace
}  // namespace mctsnet
