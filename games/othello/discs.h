// Othello's moves, on bitboards.
//
// Square (row, column) is bit 8 * row + column whatever the board's size. A smaller board lies in
// the top left corner: no disc is ever outside it, so only the moves need its mask.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/random.h"

namespace mctsnet::othello {

using Squares = std::uint64_t;

inline constexpr int kStride = 8;

constexpr Squares square_at(int row, int column) {
  return Squares{1} << ((row * kStride) + column);
}

constexpr Squares lowest(Squares squares) { return squares & (0 - squares); }

namespace detail {

/// The squares beyond one, in each direction: those at higher bits, and those at lower.
struct Rays {
  std::array<Squares, 4> rising;
  std::array<Squares, 4> falling;
};

constexpr Squares ray(int bit, int down, int right) {
  Squares squares = 0;
  for (int row = (bit / kStride) + down, column = (bit % kStride) + right;
       row >= 0 && row < kStride && column >= 0 && column < kStride; row += down, column += right) {
    squares |= square_at(row, column);
  }
  return squares;
}

inline constexpr std::array<Rays, 64> kRays = [] {
  std::array<Rays, 64> rays{};
  for (int bit = 0; bit < 64; ++bit) {
    rays[bit] = {{ray(bit, 0, 1), ray(bit, 1, -1), ray(bit, 1, 0), ray(bit, 1, 1)},
                 {ray(bit, 0, -1), ray(bit, -1, 1), ray(bit, -1, 0), ray(bit, -1, -1)}};
  }
  return rays;
}();

/// The squares just past a run of `other` that starts beside `own`, `Step` bits at a time.
template <int Step>
Squares past_runs(Squares own, Squares other) {
  Squares up = other & (own << Step);
  Squares down = other & (own >> Step);
  up |= other & (up << Step);
  down |= other & (down >> Step);
  // A run has at most six discs, and the last four are taken in pairs.
  const Squares pairs = other & (other << Step);
  for (int round = 0; round < 2; ++round) {
    up |= pairs & (up << (2 * Step));
    down |= (pairs >> Step) & (down >> (2 * Step));
  }
  return (up << Step) | (down >> Step);
}

}  // namespace detail

/// A board from the mover's side. It has no initialisers, so that an array of them is free to make.
struct Discs {
  Squares own;
  Squares other;

  bool operator==(const Discs&) const = default;
  std::uint64_t hash() const { return mix_bits(own + mix_bits(other)); }

  Squares occupied() const { return own | other; }

  Squares moves(Squares board) const {
    // Without the side columns, no run wraps from one row into the next.
    const Squares inner = other & 0x7E7E7E7E7E7E7E7E;
    return (detail::past_runs<1>(own, inner) | detail::past_runs<kStride - 1>(own, inner) |
            detail::past_runs<kStride>(own, other) | detail::past_runs<kStride + 1>(own, inner)) &
           board & ~occupied();
  }

  /// The discs that a move on the empty `square` turns. None if it is not legal.
  Squares flips(Squares square) const {
    const detail::Rays& rays = detail::kRays[std::countr_zero(square)];
    Squares turned = 0;
    for (const Squares ray : rays.rising) {
      const Squares anchor = lowest(ray & ~other) & own;
      turned |= ray & (anchor - (anchor != 0 ? 1 : 0));
    }
    for (const Squares ray : rays.falling) {
      // Bit 0 stands in where the run reaches the edge, and is then not in `own & ray`.
      const Squares anchor = std::bit_floor((ray & ~other) | 1) & own & ray;
      turned |= ray & (0 - (anchor << 1));
    }
    return turned;
  }

  Discs after_pass() const { return {.own = other, .other = own}; }
  Discs after(Squares square, Squares turned) const {
    return {.own = other ^ turned, .other = own | turned | square};
  }
  Discs after(Squares square) const { return after(square, flips(square)); }

  /// The mover's lead if the game ends here, with the empty squares going to the winner.
  int final_score(int cells) const {
    const int lead = std::popcount(own) - std::popcount(other);
    const int empty = cells - std::popcount(occupied());
    if (lead == 0) return 0;
    return lead > 0 ? lead + empty : lead - empty;
  }
};

}  // namespace mctsnet::othello
