#include "nets/eigen/trunk.h"

#include <algorithm>

namespace mctsnet::packed {
namespace {

std::ptrdiff_t input_size(const TrunkShape& shape) {
  return std::ptrdiff_t{shape.planes} * shape.height * shape.width;
}

void add_maps(const float* __restrict maps, int count, std::ptrdiff_t size, float* __restrict sum) {
  for (int map = 0; map < count; ++map, maps += size) {
    for (std::ptrdiff_t index = 0; index < size; ++index) sum[index] += maps[index];
  }
}

}  // namespace

Trunk::Trunk(const TrunkShape& shape, const TrunkParameters<const float*>& parameters)
    : shape_(shape),
      stem_(shape.planes, shape.height, shape.width, shape.channels),
      stem_kernel_(stem_.pack_kernel(parameters.weights[0])),
      tiling_(shape.height, shape.width, shape.channels) {
  const int channels = shape.channels;
  const int stride = padded(channels);
  for (int layer = 0; layer < shape.layers(); ++layer) {
    kernels_.push_back(layer == 0 ? Matrix() : tiling_.pack_kernel(parameters.weights[layer]));
    biases_.emplace_back(layer == 0 ? shape.map_size() : stride);
    std::copy_n(parameters.biases[layer], channels, biases_.back().begin());
  }
  for (int cell = 0; cell < shape_.height * shape_.width; ++cell) {
    for (int channel = 0; channel < channels; ++channel) {
      biases_[0][(cell * stride) + channel] =
          parameters.biases[0][channel] + parameters.cell_bias[(cell * channels) + channel];
    }
  }
}

template <class LayerAt>
void Trunk::forward_chunk(const float* planes, int positions, const LayerAt& layer_at) const {
  for (int position = 0; position < positions; ++position) {
    stem_.convolve(planes + (position * input_size(shape_)), stem_kernel_, biases_[0],
                   layer_at(0) + (position * shape_.map_size()));
  }
  for (int layer = 1; layer < shape_.layers(); ++layer) {
    const float* const skip = layer % 2 == 0 ? layer_at(layer - 2) : nullptr;
    tiling_.convolve(layer_at(layer - 1), positions, kernels_[layer],
                     {.bias = biases_[layer].data(), .addend = skip, .relu = true},
                     layer_at(layer));
  }
}

void Trunk::forward_keeping(const float* planes, int count, std::span<float* const> layers) const {
  for (int first = 0; first < count; first += kChunk) {
    forward_chunk(planes + (first * input_size(shape_)), std::min(kChunk, count - first),
                  [&](int layer) { return layers[layer] + (first * shape_.map_size()); });
  }
}

void Trunk::forward(const float* planes, int count, float* maps) const {
  thread_local Floats inner;
  inner.resize(kChunk * shape_.map_size());
  for (int first = 0; first < count; first += kChunk) {
    float* const outer = maps + (first * shape_.map_size());
    forward_chunk(planes + (first * input_size(shape_)), std::min(kChunk, count - first),
                  [&](int layer) { return layer % 2 == 0 ? outer : inner.data(); });
  }
}

void Trunk::prepare_backward(const TrunkParameters<const float*>& parameters) {
  if (!reverse_kernels_.empty()) return;
  reverse_kernels_.resize(shape_.layers());
  for (int layer = 1; layer < shape_.layers(); ++layer) {
    reverse_kernels_[layer] = tiling_.pack_reverse_kernel(parameters.weights[layer]);
  }
}

void Trunk::backward(const TrunkPass& pass, const float* of_maps,
                     const TrunkParameters<float*>& gradients) const {
  const int channels = shape_.channels;
  const int stride = padded(channels);
  const std::ptrdiff_t size = shape_.map_size();
  Floats of_stem = stem_.empty_kernel();
  std::vector<Matrix> of_kernels(1);
  while (std::ssize(of_kernels) < shape_.layers()) of_kernels.push_back(tiling_.empty_kernel());
  std::vector<Floats> by_cell_sums(shape_.layers(), Floats(size));

  // The gradients before the ReLU: of the blocks' outputs, and of their inner maps.
  std::array flowing{Floats(kChunk * size), Floats(kChunk * size)};
  for (int first = 0; first < pass.count; first += kChunk) {
    const int positions = std::min(kChunk, pass.count - first);
    const auto maps_at = [&](int layer) { return pass.layers[layer] + (first * size); };
    const float* const last = maps_at(shape_.layers() - 1);
    std::transform(last, last + (positions * size), of_maps + (first * size), flowing[0].begin(),
                   [](float output, float gradient) { return output > 0 ? gradient : 0; });

    for (int layer = shape_.layers() - 1; layer > 0; --layer) {
      const float* const gradient = flowing[layer % 2].data();
      tiling_.add_kernel_gradient(maps_at(layer - 1), positions, gradient, of_kernels[layer]);
      add_maps(gradient, positions, size, by_cell_sums[layer].data());
      float* const below = flowing[(layer - 1) % 2].data();
      tiling_.convolve(gradient, positions, reverse_kernels_[layer],
                       {.addend = layer % 2 == 1 ? below : nullptr, .gate = maps_at(layer - 1)},
                       below);
    }
    for (int position = 0; position < positions; ++position) {
      stem_.add_kernel_gradient(pass.planes + ((first + position) * input_size(shape_)),
                                &flowing[0][position * size], of_stem);
    }
    add_maps(flowing[0].data(), positions, size, by_cell_sums[0].data());
  }

  stem_.unpack_gradient(of_stem, gradients.weights[0]);
  for (int layer = 0; layer < shape_.layers(); ++layer) {
    if (layer > 0) tiling_.unpack_gradient(of_kernels[layer], gradients.weights[layer]);
    Floats of_bias(stride);
    add_maps(by_cell_sums[layer].data(), shape_.height * shape_.width, stride, of_bias.data());
    std::copy_n(of_bias.begin(), channels, gradients.biases[layer]);
  }
  for (int cell = 0; cell < shape_.height * shape_.width; ++cell) {
    std::copy_n(&by_cell_sums[0][cell * stride], channels, gradients.cell_bias + (cell * channels));
  }
}

}  // namespace mctsnet::packed
