// 3x3 convolutions over maps of [positions, cells, channels]. Taps that fall off the board are
// skipped, which on a small board is a fifth of the work.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "nets/eigen/matrix.h"

namespace mctsnet::packed {

/// Which cells have which neighbours, in each of up to kChunk positions.
class Board {
 public:
  /// Positions that go through all layers together, while their maps are in the cache.
  static constexpr int kChunk = 6;
  static constexpr int kTaps = 9;

  Board(int height, int width);

  int cells() const { return cells_; }

  /// `kernel` is from `pack_kernel`, and `positions` at most kChunk.
  void convolve(const Rows& maps, int positions, const Matrix& kernel, const Finish& finish,
                float* output) const;
  /// Adds the gradient of that kernel, given the gradient of the output.
  void add_kernel_gradient(const Rows& maps, int positions, const float* gradient,
                           Matrix& kernel) const;

 private:
  /// Cells of kChunk positions, numbered through, so that those of fewer are a prefix.
  struct Cells {
    std::vector<int> all;

    std::span<const int> of(int positions) const {
      return std::span(all).first(all.size() / kChunk * positions);
    }
  };

  /// Cells that have the same taps on the board: a corner, an edge or the middle.
  struct Region {
    unsigned taps = 0;
    Cells cells;
  };

  Tap tap(int index, int depth) const;

  int width_;
  int cells_;
  std::vector<Region> regions_;
  std::array<Cells, kTaps> having_tap_;
};

/// From PyTorch's [outputs, inputs, 3, 3].
Matrix pack_kernel(const float* weights, int outputs, int inputs);
/// The kernel that takes the gradient of those outputs to the gradient of the inputs.
Matrix pack_reverse_kernel(const float* weights, int outputs, int inputs);
void unpack_kernel(const Matrix& kernel, int outputs, float* weights);

}  // namespace mctsnet::packed
