// The trunk's first 3x3 convolution. Its planes are mostly zeros, so each of the other inputs is
// simply added to the cells around it.
#pragma once

#include "nets/eigen/matrix.h"

namespace mctsnet::packed {

class Stem {
 public:
  Stem(int planes, int height, int width, int channels)
      : planes_(planes), height_(height), width_(width), channels_(channels) {}

  /// [planes, 3, 3, padded channels], all zeros.
  Floats empty_kernel() const;
  /// From and to PyTorch's [channels, planes, 3, 3].
  Floats pack_kernel(const float* weights) const;
  void unpack_gradient(const Floats& of_kernel, float* of_weights) const;

  /// From one position's [planes, cells], with a bias for each cell and a ReLU, to its map.
  void convolve(const float* planes, const Floats& kernel, const Floats& bias, float* map) const;
  void add_kernel_gradient(const float* planes, const float* of_map, Floats& of_kernel) const;

 private:
  /// Calls `visit(input, in_kernel, in_map, size)` for each run of numbers that an input joins.
  template <class Visit>
  void for_each_run(const float* planes, const Visit& visit) const;

  int planes_;
  int height_;
  int width_;
  int channels_;
};

}  // namespace mctsnet::packed
