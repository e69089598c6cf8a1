#include "nets/eigen/stem.h"

#include <cstdlib>

#include "nets/eigen/vectors.h"

namespace mctsnet::packed {
namespace {

constexpr int kStemTaps = 9;

/// The kernel is stored turned round, so that its taps lie in the order of the cells that they
/// reach.
std::size_t place_of(int weight, int planes, int stride) {
  const auto [channel, within] = std::div(weight, planes * kStemTaps);
  const int tap = within % kStemTaps;
  return (static_cast<std::size_t>(within - tap + (kStemTaps - 1 - tap)) * stride) + channel;
}

EIGEN_ALWAYS_INLINE void add_scaled(float factor, const float* terms, int size, float* sums) {
  for (int index = 0; index < size; index += kPanel)
    Panel::Map(sums + index) += factor * Panel::Map(terms + index);
}

}  // namespace

Floats Stem::empty_kernel() const {
  return Floats(static_cast<std::size_t>(planes_) * kStemTaps * padded(channels_));
}

Floats Stem::pack_kernel(const float* weights) const {
  Floats kernel = empty_kernel();
  for (int weight = 0; weight < channels_ * planes_ * kStemTaps; ++weight)
    kernel[place_of(weight, planes_, padded(channels_))] = weights[weight];
  return kernel;
}

void Stem::unpack_gradient(const Floats& of_kernel, float* of_weights) const {
  for (int weight = 0; weight < channels_ * planes_ * kStemTaps; ++weight)
    of_weights[weight] = of_kernel[place_of(weight, planes_, padded(channels_))];
}

template <class Visit>
void Stem::for_each_run(const float* planes, const Visit& visit) const {
  const int stride = padded(channels_);
  for (int plane = 0; plane < planes_; ++plane) {
    for (int row = 0; row < height_; ++row) {
      for (int column = 0; column < width_; ++column) {
        const float input = *planes++;
        if (input == 0) continue;
        const int left = std::max(column - 1, 0);
        const int size = (std::min(column + 2, width_) - left) * stride;
        for (int reached = std::max(row - 1, 0); reached < std::min(row + 2, height_); ++reached) {
          const int tap = ((reached - row + 1) * 3) + (left - column + 1);
          visit(input, ((plane * kStemTaps) + tap) * stride, ((reached * width_) + left) * stride,
                size);
        }
      }
    }
  }
}

void Stem::convolve(const float* planes, const Floats& kernel, const Floats& bias,
                    float* map) const {
  std::ranges::copy(bias, map);
  for_each_run(planes, [&](float input, int in_kernel, int in_map, int size) {
    add_scaled(input, &kernel[in_kernel], size, map + in_map);
  });
  for (std::ptrdiff_t at = 0; at < std::ssize(bias); at += kPanel)
    store(Panel(Panel::Map(map + at)), {.relu = true}, at, 0, map);
}

void Stem::add_kernel_gradient(const float* planes, const float* of_map, Floats& of_kernel) const {
  for_each_run(planes, [&](float input, int in_kernel, int in_map, int size) {
    add_scaled(input, of_map + in_map, size, &of_kernel[in_kernel]);
  });
}

}  // namespace mctsnet::packed
