#include "nets/eigen/convolution.h"

#include <algorithm>

namespace mctsnet::packed {

Board::Board(int height, int width) : width_(width), cells_(height * width) {
  for (int cell = 0; cell < kChunk * cells_; ++cell) {
    unsigned taps = 0;
    for (int index = 0; index < kTaps; ++index) {
      const int row = (cell % cells_ / width) + (index / 3) - 1;
      const int column = (cell % width) + (index % 3) - 1;
      if (row < 0 || row >= height || column < 0 || column >= width) continue;
      taps |= 1U << index;
      having_tap_[index].all.push_back(cell);
    }
    auto region = std::ranges::find(regions_, taps, &Region::taps);
    if (region == regions_.end()) region = regions_.insert(region, {.taps = taps});
    region->cells.all.push_back(cell);
  }
}

Tap Board::tap(int index, int depth) const {
  return {.offset = (((index / 3) - 1) * width_) + (index % 3) - 1, .first_row = index * depth};
}

void Board::convolve(const Rows& maps, int positions, const Matrix& kernel, const Finish& finish,
                     float* output) const {
  for (const Region& region : regions_) {
    std::array<Tap, kTaps> taps;
    std::size_t count = 0;
    for (int index = 0; index < kTaps; ++index) {
      if ((region.taps >> index & 1U) != 0) taps[count++] = tap(index, maps.depth);
    }
    multiply(maps, region.cells.of(positions), std::span(taps).first(count), kernel, finish,
             output);
  }
}

void Board::add_kernel_gradient(const Rows& maps, int positions, const float* gradient,
                                Matrix& kernel) const {
  for (int index = 0; index < kTaps; ++index) {
    add_outer_products(maps, having_tap_[index].of(positions), tap(index, maps.depth), gradient,
                       kernel);
  }
}

Matrix pack_kernel(const float* weights, int outputs, int inputs) {
  constexpr int kTaps = Board::kTaps;
  Matrix kernel(kTaps * inputs, outputs);
  for (int row = 0; row < kernel.rows(); ++row) {
    kernel.set_row(row, weights + (row % inputs * kTaps) + (row / inputs), kTaps * inputs, outputs);
  }
  return kernel;
}

Matrix pack_reverse_kernel(const float* weights, int outputs, int inputs) {
  constexpr int kTaps = Board::kTaps;
  Matrix kernel(kTaps * outputs, inputs);
  for (int row = 0; row < kernel.rows(); ++row) {
    const int opposite_tap = kTaps - 1 - (row / outputs);
    kernel.set_row(row, weights + (row % outputs * inputs * kTaps) + opposite_tap, kTaps, inputs);
  }
  return kernel;
}

void unpack_kernel(const Matrix& kernel, int outputs, float* weights) {
  constexpr int kTaps = Board::kTaps;
  const int inputs = kernel.rows() / kTaps;
  for (int row = 0; row < kernel.rows(); ++row) {
    kernel.get_row(row, weights + (row % inputs * kTaps) + (row / inputs), kTaps * inputs, outputs);
  }
}

}  // namespace mctsnet::packed
