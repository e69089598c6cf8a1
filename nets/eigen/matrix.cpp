#include "nets/eigen/matrix.h"

#include <algorithm>
#include <array>

#include "nets/eigen/vectors.h"

namespace mctsnet::packed {
namespace {

using PanelAt = Eigen::Map<const Panel>;

struct Product {
  const Rows& input;
  std::span<const Tap> taps;
  const Matrix& matrix;
  const Finish& finish;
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
      store(sums[index], finish, std::ptrdiff_t{rows[index % RowCount]} * matrix.stride(),
            column + (index / RowCount * kPanel), output);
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
                std::ptrdiff_t gradient_stride, std::span<const int> rows, float* target) {
  std::array<Panel, RowCount> sums;
#pragma GCC unroll 8
  for (int index = 0; index < RowCount; ++index) sums[index] = PanelAt(target + (index * kPanel));
  for (const int row : rows) {
    const Panel gradient = PanelAt(gradients + (row * gradient_stride));
    const float* input = inputs + (row * input_stride);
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

void Matrix::set_row(int row, const float* source, int step, int count) {
  for (int first = 0; first < count; first += kPanel) {
    for (float& entry : std::span(&entries_[index(row, first)], std::min(kPanel, count - first)))
      entry = *std::exchange(source, source + step);
  }
}

void Matrix::get_row(int row, float* target, int step, int count) const {
  for (int first = 0; first < count; first += kPanel) {
    for (const float entry :
         std::span(&entries_[index(row, first)], std::min(kPanel, count - first)))
      *std::exchange(target, target + step) = entry;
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

void add_outer_products(const Rows& input, std::span<const int> rows, int first_row,
                        const float* gradient, Matrix& matrix) {
  // So many inputs and gradients stay in the nearest cache while every tile reads them.
  constexpr std::size_t kBlock = 112;
  for (std::size_t begin = 0; begin < rows.size(); begin += kBlock) {
    const std::span<const int> block = rows.subspan(begin, std::min(kBlock, rows.size() - begin));
    for (int column = 0; column < matrix.stride(); column += kPanel) {
      float* const panel = matrix.data() + (std::ptrdiff_t{column} * matrix.rows());
      for_each_tile(input.depth, [&](int first, auto size) {
        outer_tile<decltype(size)::value>(input.data + first, input.stride, gradient + column,
                                          matrix.stride(), block,
                                          panel + ((first_row + first) * kPanel));
      });
    }
  }
}

}  // namespace mctsnet::packed
