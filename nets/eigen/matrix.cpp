#include "nets/eigen/matrix.h"

#include <algorithm>
#include <array>
#include <type_traits>

#include <Eigen/Core>

namespace mctsnet::packed {
namespace {

/// Two vector registers wide. Six rows of sums, the weights and one input then fill AVX2's sixteen;
/// AVX-512 has room for more.
constexpr int kPanel = 2 * std::max<int>(EIGEN_MAX_ALIGN_BYTES / sizeof(float), 4);
constexpr int kTileRows = kPanel == 32 ? 8 : 6;

using Panel = Eigen::Array<float, kPanel, 1>;
using PanelAt = Eigen::Map<const Panel>;
/// A diverged network must show. Eigen 3.4 has no public name for this.
using GreaterOrNan = Eigen::internal::scalar_max_op<float, float, Eigen::PropagateNaN>;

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

struct Product {
  Rows input;
  std::span<const Tap> taps;
  const Matrix& matrix;
  Finish finish;
  float* output;

  template <int RowCount, int PanelCount>
  void tile(const int* rows, int column) const {
    std::array<Panel, RowCount * PanelCount> sums;
#pragma GCC unroll 8
    for (Panel& sum : sums) sum.setZero();
    std::array<std::ptrdiff_t, RowCount> starts{};
    for (int row = 0; row < RowCount; ++row) {
      starts[row] = std::ptrdiff_t{rows[row]} * input.per_output * input.stride;
    }

    const std::ptrdiff_t panel_size = std::ptrdiff_t{matrix.rows()} * kPanel;
    for (const Tap& tap : taps) {
      const float* weights = matrix.data() + (std::ptrdiff_t{column} * matrix.rows()) +
                             (std::ptrdiff_t{tap.first_row} * kPanel);
      const std::ptrdiff_t shift = std::ptrdiff_t{tap.offset} * input.stride;
      for (std::ptrdiff_t index = shift; index < shift + input.depth; ++index, weights += kPanel) {
#pragma GCC unroll 8
        for (int panel = 0; panel < PanelCount; ++panel) {
          const Panel factors = PanelAt(weights + (panel * panel_size));
#pragma GCC unroll 8
          for (int row = 0; row < RowCount; ++row) {
            sums[(panel * RowCount) + row] += (input.data + starts[row])[index] * factors;
          }
        }
      }
    }
#pragma GCC unroll 8
    for (int index = 0; index < RowCount * PanelCount; ++index) {
      store(sums[index], rows[index % RowCount], column + (index / RowCount * kPanel));
    }
  }

  EIGEN_ALWAYS_INLINE void store(Panel sum, int row, int column) const {
    const std::ptrdiff_t at = (std::ptrdiff_t{row} * matrix.stride()) + column;
    if (finish.bias != nullptr) sum += PanelAt(finish.bias + column);
    if (finish.addend != nullptr) sum += PanelAt(finish.addend + at);
    if (finish.relu) sum = sum.binaryExpr(Panel::Zero(), GreaterOrNan());
    Panel::Map(output + at) = sum;
    if (finish.gate != nullptr) close_gates(finish.gate + at, output + at);
  }

  static void close_gates(const float* __restrict gates, float* __restrict values) {
#pragma GCC unroll 1  // Unrolled first, it would not be vectorised.
    for (int index = 0; index < kPanel; ++index) {
      const float value = values[index];
      values[index] = gates[index] > 0 ? value : 0;
    }
  }

  /// A lone row takes several panels at once, or each sum would wait for its last addition.
  void lone_row(const int* row) const {
    int column = 0;
    for (; column + (4 * kPanel) <= matrix.stride(); column += 4 * kPanel) tile<1, 4>(row, column);
    for (; column + (2 * kPanel) <= matrix.stride(); column += 2 * kPanel) tile<1, 2>(row, column);
    if (column < matrix.stride()) tile<1, 1>(row, column);
  }
};

/// `inputs` and `gradients` point at the tile's first input and first column.
template <int RowCount>
void outer_tile(const float* inputs, std::ptrdiff_t input_stride, const float* gradients,
                std::ptrdiff_t gradient_stride, std::span<const int> rows, int offset,
                float* target) {
  std::array<Panel, RowCount> sums;
#pragma GCC unroll 8
  for (int index = 0; index < RowCount; ++index) sums[index] = PanelAt(target + (index * kPanel));
  for (const int row : rows) {
    const Panel gradient = PanelAt(gradients + (row * gradient_stride));
    const float* input = inputs + ((row + offset) * input_stride);
#pragma GCC unroll 8
    for (int index = 0; index < RowCount; ++index) sums[index] += input[index] * gradient;
  }
#pragma GCC unroll 8
  for (int index = 0; index < RowCount; ++index)
    Panel::Map(target + (index * kPanel)) = sums[index];
}

}  // namespace

int padded(int columns) { return (columns + kPanel - 1) / kPanel * kPanel; }

Matrix::Matrix(int rows, int columns)
    : rows_(rows), stride_(padded(columns)), entries_(static_cast<std::size_t>(rows) * stride_) {}

std::size_t Matrix::index(int row, int column) const {
  const std::size_t unsigned_column = column;
  return (((unsigned_column / kPanel * rows_) + row) * kPanel) + (unsigned_column % kPanel);
}

void Matrix::set_row(int row, const float* source, int step, int count, int first_column) {
  for (int column = 0; column < count; ++column) {
    entries_[index(row, first_column + column)] = source[std::ptrdiff_t{column} * step];
  }
}

void Matrix::get_row(int row, float* target, int step, int count) const {
  for (int column = 0; column < count; ++column) {
    target[std::ptrdiff_t{column} * step] = entries_[index(row, column)];
  }
}

void multiply(const Rows& input, std::span<const int> rows, std::span<const Tap> taps,
              const Matrix& matrix, const Finish& finish, float* output) {
  const Product product{input, taps, matrix, finish, output};
  if (rows.size() == 1) return product.lone_row(rows.data());
  // A panel of weights stays in the nearest cache while all the rows pass it.
  for (int column = 0; column < matrix.stride(); column += kPanel) {
    for_each_tile(static_cast<int>(rows.size()), [&](int first, auto size) {
      product.tile<decltype(size)::value, 1>(&rows[first], column);
    });
  }
}

void add_outer_products(const Rows& input, std::span<const int> rows, Tap tap,
                        const float* gradient, Matrix& matrix) {
  // So many inputs and gradients stay in the nearest cache while every tile reads them.
  constexpr std::size_t kBlock = 112;
  for (std::size_t begin = 0; begin < rows.size(); begin += kBlock) {
    const std::span<const int> block = rows.subspan(begin, std::min(kBlock, rows.size() - begin));
    for (int column = 0; column < matrix.stride(); column += kPanel) {
      float* const panel = matrix.data() + (std::ptrdiff_t{column} * matrix.rows());
      for_each_tile(input.depth, [&](int first, auto size) {
        outer_tile<decltype(size)::value>(input.data + first, input.stride, gradient + column,
                                          matrix.stride(), block, tap.offset,
                                          panel + ((tap.first_row + first) * kPanel));
      });
    }
  }
}

}  // namespace mctsnet::packed
