#include "games/connect4/hints.h"

#include <array>
#include <bit>
#include <cstdlib>

namespace mctsnet {
namespace {

class HintWriter {
 public:
  using Cells = ConnectFour::Cells;
  static constexpr int kPlanes = 10;

  explicit HintWriter(const ConnectFour& rules) : rules_(rules) {
    for (int place = 0; place < rules.cells(); ++place) {
      const auto [from_top, column] = std::div(place, rules.width());
      const int row = rules.height() - 1 - from_top;
      bits_[place] = (column * (rules.height() + 1)) + row;
      places_[bits_[place]] = place;
      if (row % 2 == 0) odd_rows_ |= Cells{1} << bits_[place];
    }
  }

  void operator()(std::span<float> planes) const {
    const std::size_t cells = rules_.cells();
    const Cells own = stones_in(planes.first(cells));
    const Cells other = stones_in(planes.subspan(cells, cells));
    const ConnectFour::Position position{.own = own, .occupied = own | other};
    const Cells empty = rules_.board() ^ position.occupied;
    const Cells own_rows = empty & (ConnectFour::mover(position) == 0 ? odd_rows_ : ~odd_rows_);

    std::size_t start = 2 * cells;
    const auto write = [&](Cells marks) {
      for (; marks != 0; marks &= marks - 1) planes[start + places_[std::countr_zero(marks)]] = 1;
      start += cells;
    };
    write(rules_.playable(position));
    write(own_rows);
    for (const Cells marks : prospects(own, empty, own_rows)) write(marks);
    for (const Cells marks : prospects(other, empty, empty ^ own_rows)) write(marks);
  }

 private:
  Cells stones_in(std::span<const float> plane) const {
    Cells stones = 0;
    for (std::size_t place = 0; place < plane.size(); ++place)
      stones |= static_cast<Cells>(plane[place] > 0.5F) << bits_[place];
    return stones;
  }

  std::array<Cells, 4> prospects(Cells stones, Cells empty, Cells rows) const {
    Cells threes = 0;
    Cells twos = 0;
    Cells crossing_twos = 0;
    Cells on_rows = 0;
    for (const int step : {1, rules_.height(), rules_.height() + 1, rules_.height() + 2}) {
      // A line is marked at its lowest bit.
      const auto lines_within = [step](Cells cells) {
        const Cells pairs = cells & (cells >> step);
        return pairs & (pairs >> (2 * step));
      };
      const auto empty_cells_of = [step, empty](Cells lines) {
        const Cells pairs = lines | (lines << step);
        return (pairs | (pairs << (2 * step))) & empty;
      };
      const Cells open = lines_within(stones | empty);
      const Cells both = stones & (stones >> step);
      const Cells either = stones | (stones >> step);
      const Cells with_three = (both & (either >> (2 * step))) | (either & (both >> (2 * step)));
      const Cells with_two = both | (both >> (2 * step)) | (either & (either >> (2 * step)));
      const Cells in_twos = empty_cells_of(open & with_two & ~with_three);
      threes |= empty_cells_of(open & with_three);
      crossing_twos |= twos & in_twos;
      twos |= in_twos;
      on_rows |= empty_cells_of(lines_within(stones | rows));
    }
    return {threes, twos, crossing_twos, on_rows};
  }

  ConnectFour rules_;
  /// From a cell's place in a plane to its bit, and back.
  std::array<int, 64> bits_{};
  std::array<int, 64> places_{};
  /// Counted from 1 at the bottom.
  Cells odd_rows_ = 0;
};

}  // namespace

Hints hints_for(const ConnectFour& rules) {
  return {.planes = HintWriter::kPlanes, .write = HintWriter(rules)};
}

}  // namespace mctsnet
