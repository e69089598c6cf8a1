#include "nets/eigen/trunk.h"

#include <algorithm>

namespace mctsnet::packed {
namespace {

constexpr int kChunk = Board::kChunk;

/// [positions, planes, cells] as [positions, cells, planes], valid until this thread's next call.
Rows by_cell(const TrunkShape& shape, const float* planes, int positions) {
  thread_local Floats turned;
  const int cells = shape.height * shape.width;
  turned.resize(static_cast<std::size_t>(kChunk) * cells * shape.planes);
  for (int position = 0; position < positions; ++position) {
    for (int plane = 0; plane < shape.planes; ++plane) {
      float* const target = turned.data() + (position * cells * shape.planes) + plane;
      for (int cell = 0; cell < cells; ++cell) target[cell * shape.planes] = *planes++;
    }
  }
  return {turned.data(), shape.planes, shape.planes};
}

Rows rows_of(const TrunkShape& shape, const float* maps) {
  return {maps, padded(shape.channels), shape.channels};
}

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
    : shape_(shape), board_(shape.height, shape.width) {
  const int channels = shape.channels;
  const int stride = padded(channels);
  for (int layer = 0; layer < shape.layers(); ++layer) {
    kernels_.push_back(
        pack_kernel(parameters.weights[layer], channels, layer == 0 ? shape.planes : channels));
    biases_.emplace_back(layer == 0 ? shape.map_size() : stride);
    std::copy_n(parameters.biases[layer], channels, biases_.back().begin());
  }
  for (int cell = 0; cell < board_.cells(); ++cell) {
    for (int channel = 0; channel < channels; ++channel) {
      biases_[0][(cell * stride) + channel] =
          parameters.biases[0][channel] + parameters.cell_bias[(cell * channels) + channel];
    }
  }
}

template <class LayerAt>
void Trunk::forward_chunk(const float* planes, int positions, const LayerAt& layer_at) const {
  for (int position = 0; position < positions; ++position) {
    std::ranges::copy(biases_[0], layer_at(0) + (position * shape_.map_size()));
  }
  board_.convolve(by_cell(shape_, planes, positions), positions, kernels_[0],
                  {.addend = layer_at(0), .relu = true}, layer_at(0));
  for (int layer = 1; layer < shape_.layers(); ++layer) {
    const float* const skip = layer % 2 == 0 ? layer_at(layer - 2) : nullptr;
    board_.convolve(rows_of(shape_, layer_at(layer - 1)), positions, kernels_[layer],
                    {.bias = biases_[layer].data(), .addend = skip, .relu = true}, layer_at(layer));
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

void trunk_backward(const TrunkShape& shape, std::span<const float* const> weights,
                    const TrunkPass& pass, const float* of_maps,
                    const TrunkParameters<float*>& gradients) {
  const Board board(shape.height, shape.width);
  const int channels = shape.channels;
  const int stride = padded(channels);
  const std::ptrdiff_t size = shape.map_size();
  std::vector<Matrix> reverse(shape.layers());
  std::vector<Matrix> of_kernels;
  for (int layer = 0; layer < shape.layers(); ++layer) {
    if (layer > 0) reverse[layer] = pack_reverse_kernel(weights[layer], channels, channels);
    of_kernels.emplace_back(Board::kTaps * (layer == 0 ? shape.planes : channels), channels);
  }
  std::vector<Floats> by_cell_sums(shape.layers(), Floats(size));

  // The gradients before the ReLU: of the blocks' outputs, and of their inner maps.
  std::array flowing{Floats(kChunk * size), Floats(kChunk * size)};
  for (int first = 0; first < pass.count; first += kChunk) {
    const int positions = std::min(kChunk, pass.count - first);
    const auto maps_at = [&](int layer) { return pass.layers[layer] + (first * size); };
    const float* const last = maps_at(shape.layers() - 1);
    std::transform(last, last + (positions * size), of_maps + (first * size), flowing[0].begin(),
                   [](float output, float gradient) { return output > 0 ? gradient : 0; });

    for (int layer = shape.layers() - 1; layer >= 0; --layer) {
      const float* const gradient = flowing[layer % 2].data();
      const Rows input = layer > 0
                             ? rows_of(shape, maps_at(layer - 1))
                             : by_cell(shape, pass.planes + (first * input_size(shape)), positions);
      board.add_kernel_gradient(input, positions, gradient, of_kernels[layer]);
      add_maps(gradient, positions, size, by_cell_sums[layer].data());
      if (layer == 0) break;
      float* const below = flowing[(layer - 1) % 2].data();
      board.convolve(rows_of(shape, gradient), positions, reverse[layer],
                     {.addend = layer % 2 == 1 ? below : nullptr, .gate = input.data}, below);
    }
  }

  for (int layer = 0; layer < shape.layers(); ++layer) {
    unpack_kernel(of_kernels[layer], channels, gradients.weights[layer]);
    Floats of_bias(stride);
    add_maps(by_cell_sums[layer].data(), board.cells(), stride, of_bias.data());
    std::copy_n(of_bias.begin(), channels, gradients.biases[layer]);
  }
  for (int cell = 0; cell < board.cells(); ++cell) {
    std::copy_n(&by_cell_sums[0][cell * stride], channels, gradients.cell_bias + (cell * channels));
  }
}

}  // namespace mctsnet::packed
