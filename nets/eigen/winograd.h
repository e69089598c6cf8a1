// 3x3 convolutions by Winograd's minimal filtering (Lavin and Gray, "Fast Algorithms for
// Convolutional Neural Networks", 2016). The board is cut into tiles of 3 or 4 cells a side, and a
// tile of m x n takes (m + 2)(n + 2) products of channels in place of 9mn.
#pragma once

#include <vector>

#include "nets/eigen/matrix.h"

namespace mctsnet::packed {

/// Maps are [positions, cells, padded channels], with as many channels out as in.
class Tiling {
 public:
  Tiling(int height, int width, int channels);

  /// All zeros.
  Matrix empty_kernel() const { return {points() * channels_, channels_}; }
  /// From PyTorch's [outputs, inputs, 3, 3].
  Matrix pack_kernel(const float* weights) const;
  /// The kernel that takes the gradient of those outputs to the gradient of the inputs.
  Matrix pack_reverse_kernel(const float* weights) const;
  /// From the gradient of a packed kernel to that of its weights.
  void unpack_gradient(const Matrix& of_kernel, float* of_weights) const;

  void convolve(const float* maps, int positions, const Matrix& kernel, const Finish& finish,
                float* output) const;
  /// Adds the gradient of that kernel, given the gradient of the output.
  void add_kernel_gradient(const float* maps, int positions, const float* gradient,
                           Matrix& kernel) const;

 private:
  template <int TileHeight, int TileWidth, int Channels>
  struct Passes;

  /// Of a transformed tile.
  int points() const { return (tile_height_ + 2) * (tile_width_ + 2); }
  /// From rows that go by [tap, input].
  Matrix transform_kernel(const Matrix& direct) const;
  template <class Visit>
  void with_passes(const Visit& visit) const;

  int tile_height_;
  int tile_width_;
  int channels_;
  int cells_;
  int tiles_ = 0;
  /// [tiles, points]: the cells of each tile and its rim, or -1 off the board.
  std::vector<int> cells_of_tiles_;
};

}  // namespace mctsnet::packed
