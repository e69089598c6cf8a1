// The residual trunk of nets/resnet.cpp, forward and backward, with each bias, skip and ReLU done
// while a sum is still in its register.
#pragma once

#include <span>
#include <vector>

#include "nets/eigen/stem.h"
#include "nets/eigen/winograd.h"

namespace mctsnet::packed {

struct TrunkShape {
  int planes = 0;
  int height = 0;
  int width = 0;
  int channels = 0;
  int blocks = 0;

  bool operator==(const TrunkShape&) const = default;

  /// The stem, and two convolutions a block.
  int layers() const { return 1 + (2 * blocks); }
  /// Of one position in one layer: [cells, padded channels].
  std::ptrdiff_t map_size() const { return std::ptrdiff_t{height} * width * padded(channels); }
};

/// A trunk's parameters, or their gradients, as PyTorch lays them out.
template <class Pointer>
struct TrunkParameters {
  /// [height, width, channels]
  Pointer cell_bias = nullptr;
  /// One for each layer.
  std::vector<Pointer> weights;
  std::vector<Pointer> biases;
};

/// What Trunk::forward_keeping was given and left.
struct TrunkPass {
  const float* planes = nullptr;
  int count = 0;
  std::span<const float* const> layers;
};

class Trunk {
 public:
  /// Positions that go through all layers together, while their maps are in the cache.
  static constexpr int kChunk = 12;

  Trunk(const TrunkShape& shape, const TrunkParameters<const float*>& parameters);

  const TrunkShape& shape() const { return shape_; }

  /// From [count, planes, height, width]. `layers` has room for [count] maps in each layer.
  void forward_keeping(const float* planes, int count, std::span<float* const> layers) const;
  /// The same, leaving only the last layer's maps.
  void forward(const float* planes, int count, float* maps) const;

  /// `parameters` are those that it was made from. Needed once, before `backward`.
  void prepare_backward(const TrunkParameters<const float*>& parameters);
  /// Fills `gradients`, from `of_maps`: that of the last layer, laid out like it.
  void backward(const TrunkPass& pass, const float* of_maps,
                const TrunkParameters<float*>& gradients) const;

 private:
  template <class LayerAt>
  void forward_chunk(const float* planes, int positions, const LayerAt& layer_at) const;

  TrunkShape shape_;
  Stem stem_;
  Floats stem_kernel_;
  Tiling tiling_;
  /// By layer, from 1 on.
  std::vector<Matrix> kernels_;
  /// From the gradient of a layer's output to that of its input.
  std::vector<Matrix> reverse_kernels_;
  /// The stem's is a whole map, with the cells' own biases in it.
  std::vector<Floats> biases_;
};

}  // namespace mctsnet::packed
