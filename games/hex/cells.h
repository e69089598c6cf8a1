// Sets of cells on a Hex board of up to 13 a side.
//
// Cell (row, column) is bit 14 * row + column whatever the board's size. The spare bit at the end
// of each row is on no board, so no chain runs from one row's end into the next row's start.
#pragma once

#include <bit>
#include <cstdint>

#include "core/random.h"
#include "games/bits.h"
#include "games/square.h"

namespace mctsnet::hex {

inline constexpr int kStride = 14;
inline constexpr int kBits = 192;

constexpr int bit_at(Square square) { return (square.row * kStride) + square.column; }
constexpr Square square_at(int bit) { return {.row = bit / kStride, .column = bit % kStride}; }

class Cells {
 public:
  Cells() = default;

  static Cells only(int bit) {
    const std::uint64_t word = std::uint64_t{1} << (bit % 64);
    return {bit / 64 == 0 ? word : 0, bit / 64 == 1 ? word : 0, bit / 64 == 2 ? word : 0};
  }
  /// Each bit by the toss of a coin.
  static Cells random(Rng& rng) { return {rng(), rng(), rng()}; }

  bool operator==(const Cells&) const = default;
  std::uint64_t hash(std::uint64_t seed) const {
    return mix_bits(mix_bits(mix_bits(seed ^ low_) ^ middle_) ^ high_);
  }

  bool any() const { return (low_ | middle_ | high_) != 0; }
  bool meets(const Cells& other) const { return (*this & other).any(); }
  bool has(int bit) const { return meets(only(bit)); }
  int count() const { return std::popcount(low_) + std::popcount(middle_) + std::popcount(high_); }

  /// Calls `visit` with each bit, ascending.
  template <class Visit>
  void for_each(const Visit& visit) const {
    int base = 0;
    for (std::uint64_t word : {low_, middle_, high_}) {
      for (; word != 0; word &= word - 1) visit(base + std::countr_zero(word));
      base += 64;
    }
  }

  /// The bit that has `index` others below it.
  int nth(int index) const {
    int base = 0;
    std::uint64_t word = low_;
    for (const std::uint64_t next : {middle_, high_}) {
      if (index < std::popcount(word)) break;
      index -= std::popcount(word);
      word = next;
      base += 64;
    }
    return base + std::countr_zero(nth_bit(word, index));
  }

  friend Cells operator&(const Cells& left, const Cells& right) {
    return {left.low_ & right.low_, left.middle_ & right.middle_, left.high_ & right.high_};
  }
  friend Cells operator|(const Cells& left, const Cells& right) {
    return {left.low_ | right.low_, left.middle_ | right.middle_, left.high_ | right.high_};
  }
  /// Those of `left` that are not in `right`.
  friend Cells operator-(const Cells& left, const Cells& right) {
    return {left.low_ & ~right.low_, left.middle_ & ~right.middle_, left.high_ & ~right.high_};
  }
  Cells& operator&=(const Cells& other) { return *this = *this & other; }
  Cells& operator|=(const Cells& other) { return *this = *this | other; }
  Cells& operator-=(const Cells& other) { return *this = *this - other; }

  /// These and their six neighbours, some of which may be off the board.
  Cells with_neighbours() const {
    const Cells with_left = *this | lowered(1);
    const Cells with_right = *this | raised(1);
    return with_left | with_right | with_left.raised(kStride) | with_right.lowered(kStride);
  }

  /// These and whatever a chain of `stones` joins to them.
  Cells joined_through(const Cells& stones) const {
    Cells reached = *this;
    for (Cells fresh = reached; fresh.any(); reached |= fresh) {
      fresh = (fresh.with_neighbours() & stones) - reached;
    }
    return reached;
  }

 private:
  Cells(std::uint64_t low, std::uint64_t middle, std::uint64_t high)
      : low_(low), middle_(middle), high_(high) {}

  Cells raised(int bits) const {
    return {low_ << bits, (middle_ << bits) | (low_ >> (64 - bits)),
            (high_ << bits) | (middle_ >> (64 - bits))};
  }
  Cells lowered(int bits) const {
    return {(low_ >> bits) | (middle_ << (64 - bits)), (middle_ >> bits) | (high_ << (64 - bits)),
            high_ >> bits};
  }

  std::uint64_t low_ = 0;
  std::uint64_t middle_ = 0;
  std::uint64_t high_ = 0;
};

}  // namespace mctsnet::hex
