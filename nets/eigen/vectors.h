// Eigen's fixed-size arrays, as wide as the processor's registers. Only the kernels include this.
#pragma once

#include <algorithm>
#include <type_traits>
#include <utility>

#include <Eigen/Core>

#include "nets/eigen/matrix.h"

namespace mctsnet::packed {

inline constexpr int kLanes = std::max<int>(EIGEN_MAX_ALIGN_BYTES / sizeof(float), 4);
/// Two vector registers wide. Six rows of sums, the weights and one input then fill AVX2's sixteen;
/// AVX-512 has room for more.
inline constexpr int kPanel = 2 * kLanes;
inline constexpr int kTileRows = kPanel == 32 ? 8 : 6;

using Lanes = Eigen::Array<float, kLanes, 1>;
using Panel = Eigen::Array<float, kPanel, 1>;

/// Cuts [0, count) into tiles of about equal size, and calls `visit(first, size)` with each size as
/// a constant, so that the compiler keeps a tile's sums in registers.
template <class Visit>
void for_each_tile(int count, const Visit& visit) {
  for (int first = 0, tiles = (count + kTileRows - 1) / kTileRows; tiles > 0; --tiles) {
    const int size = count - first == tiles * kTileRows ? kTileRows : (count - first) / tiles;
    [&]<int... Sizes>(std::integer_sequence<int, Sizes...>) {
      ((size == Sizes + 1 ? visit(first, std::integral_constant<int, Sizes + 1>()) : void()), ...);
    }(std::make_integer_sequence<int, kTileRows>());
    first += size;
  }
}

template <int Size>
void close_gates(const float* __restrict gates, float* __restrict values) {
#pragma GCC unroll 1  // Unrolled first, it would not be vectorised.
  for (int index = 0; index < Size; ++index) {
    const float value = values[index];
    values[index] = gates[index] > 0 ? value : 0;
  }
}

/// Stores the sums for the outputs from `column` on, of the row that begins at `row_start`.
template <int Size>
EIGEN_ALWAYS_INLINE void store(Eigen::Array<float, Size, 1> sum, const Finish& finish,
                               std::ptrdiff_t row_start, int column, float* output) {
  using Sums = Eigen::Array<float, Size, 1>;
  // A diverged network must show. Eigen 3.4 has no public name for this.
  using GreaterOrNan = Eigen::internal::scalar_max_op<float, float, Eigen::PropagateNaN>;
  const std::ptrdiff_t at = row_start + column;
  if (finish.bias != nullptr) sum += Sums::Map(finish.bias + column);
  if (finish.addend != nullptr) sum += Sums::Map(finish.addend + at);
  if (finish.relu) sum = sum.binaryExpr(Sums::Zero(), GreaterOrNan());
  Sums::Map(output + at) = sum;
  if (finish.gate != nullptr) close_gates<Size>(finish.gate + at, output + at);
}

}  // namespace mctsnet::packed
