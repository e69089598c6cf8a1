// A set of points of a Go board with at most `MaxSize` lines.
//
// Point (row, column) is bit row * (MaxSize + 1) + column. The spare bit at the end of each row is
// on no board, so nothing spreads from one row into the next.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/random.h"

namespace mctsnet::go {

template <int MaxSize>
class Points {
 public:
  static constexpr int kStride = MaxSize + 1;

  static Points only(int point) {
    Points points;
    for (int word = 0; word < kWords; ++word) {
      points.words_[word] = word == point / 64 ? bit(point) : 0;
    }
    return points;
  }

  bool has(int point) const { return (words_[point / 64] & bit(point)) != 0; }
  void flip(int point) { words_[point / 64] ^= bit(point); }

  bool any() const {
    Word all = 0;
    for (const Word word : words_) all |= word;
    return all != 0;
  }

  int count() const {
    int total = 0;
    for (const Word word : words_) total += std::popcount(word);
    return total;
  }

  /// The lowest point of a set that has one.
  int first() const {
    int word = 0;
    while (word < kWords - 1 && words_[word] == 0) ++word;
    return (word * 64) + std::countr_zero(words_[word]);
  }

  /// The point that has `index` lower ones.
  int nth(int index) const {
    int word = 0;
    for (; word < kWords - 1 && index >= std::popcount(words_[word]); ++word) {
      index -= std::popcount(words_[word]);
    }
    int offset = 0;
    for (int half = 32; half > 0; half /= 2) {
      const int lower = std::popcount(words_[word] & (bit(offset + half) - 1));
      offset += index >= lower ? half : 0;
    }
    return (word * 64) + offset;
  }

  /// Calls `visit` with each point, ascending.
  void for_each(const auto& visit) const {
    for (int word = 0; word < kWords; ++word) {
      for (Word rest = words_[word]; rest != 0; rest &= rest - 1) {
        visit((word * 64) + std::countr_zero(rest));
      }
    }
  }

  /// Every point beside one of these, on the board or off it.
  Points neighbours() const {
    Points around;
    for (int word = 0; word < kWords; ++word) {
      const Word here = words_[word];
      const Word lower = word > 0 ? words_[word - 1] : 0;
      const Word upper = word + 1 < kWords ? words_[word + 1] : 0;
      around.words_[word] = (here << 1) | (lower >> 63) | (here >> 1) | (upper << 63) |
                            (here << kStride) | (lower >> (64 - kStride)) | (here >> kStride) |
                            (upper << (64 - kStride));
    }
    return around;
  }

  /// These points, and all of `region` that is joined to them.
  Points spread_through(const Points& region) const {
    for (Points reached = *this;;) {
      const Points further = (reached.neighbours() & region) - reached;
      if (!further.any()) return reached;
      reached = reached | further;
    }
  }

  std::uint64_t hash(std::uint64_t seed) const {
    for (const Word word : words_) seed = mix_bits(seed ^ word);
    return seed;
  }

  bool operator==(const Points& other) const { return !(*this ^ other).any(); }

  friend Points operator|(Points left, const Points& right) {
    for (int word = 0; word < kWords; ++word) left.words_[word] |= right.words_[word];
    return left;
  }
  friend Points operator&(Points left, const Points& right) {
    for (int word = 0; word < kWords; ++word) left.words_[word] &= right.words_[word];
    return left;
  }
  friend Points operator^(Points left, const Points& right) {
    for (int word = 0; word < kWords; ++word) left.words_[word] ^= right.words_[word];
    return left;
  }
  friend Points operator-(Points left, const Points& right) {
    for (int word = 0; word < kWords; ++word) left.words_[word] &= ~right.words_[word];
    return left;
  }

 private:
  using Word = std::uint64_t;

  static constexpr int kWords = ((MaxSize * kStride) + 63) / 64;

  static Word bit(int point) { return Word{1} << (point & 63); }

  std::array<Word, kWords> words_{};
};

}  // namespace mctsnet::go
