#include "nets/eigen/trunk.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/random.h"
#include "tests/support/catch.h"

namespace mctsnet::packed {
namespace {

using Numbers = std::vector<float>;

Numbers random_numbers(std::size_t count, Rng& rng) {
  Numbers numbers(count);
  for (float& number : numbers) number = static_cast<float>(rng.uniform() - 0.5);
  return numbers;
}

/// By the definition, for one output of maps that are [positions, cells, inputs].
double plain_convolution(const float* maps, const float* kernel, int inputs, int height, int width,
                         int cell) {
  double sum = 0;
  for (int input = 0; input < inputs; ++input) {
    for (int tap = 0; tap < 9; ++tap) {
      const int row = (cell / width) + (tap / 3) - 1;
      const int column = (cell % width) + (tap % 3) - 1;
      if (row < 0 || row >= height || column < 0 || column >= width) continue;
      sum += maps[(((row * width) + column) * inputs) + input] * kernel[(input * 9) + tap];
    }
  }
  return sum;
}

TEST_CASE("a convolution equals its definition on boards of every shape") {
  const auto [height, width] = GENERATE(table<int, int>({{1, 1}, {1, 5}, {4, 1}, {2, 2}, {3, 7}}));
  const int outputs = GENERATE(3, 35);
  const int positions = GENERATE(1, 5);
  constexpr int kInputs = 7;
  Rng rng(1);
  const int cells = height * width;
  const Numbers maps = random_numbers(positions * cells * kInputs, rng);
  const Numbers kernel = random_numbers(outputs * kInputs * 9, rng);
  Numbers result(positions * cells * padded(outputs), 1);
  Board(height, width)
      .convolve({maps.data(), kInputs, kInputs}, positions,
                pack_kernel(kernel.data(), outputs, kInputs), {}, result.data());

  double worst = 0;
  for (int row = 0; row < positions * cells; ++row) {
    for (int output = 0; output < padded(outputs); ++output) {
      const double expected = output < outputs
                                  ? plain_convolution(&maps[row / cells * cells * kInputs],
                                                      &kernel[output * kInputs * 9], kInputs,
                                                      height, width, row % cells)
                                  : 0;
      worst = std::max(worst, std::abs(result[(row * padded(outputs)) + output] - expected));
    }
  }
  CHECK(worst < 1e-5);
}

TEST_CASE("a ReLU passes on what is not a number") {
  const Numbers input{std::numeric_limits<float>::quiet_NaN()};
  Numbers output(padded(1));
  multiply({input.data(), 1, 1}, std::vector{0}, std::vector{Tap{}}, Matrix(1, 1), {.relu = true},
           output.data());
  CHECK(std::isnan(output[0]));
}

TEST_CASE("the trunk's gradient is that of its outputs and its bits are the same in any batch") {
  const TrunkShape shape{.planes = 2, .height = 2, .width = 3, .channels = 5, .blocks = 1};
  constexpr int kCount = 8;
  Rng rng(2);
  std::vector<Numbers> values{random_numbers(6 * 5, rng)};
  for (const int inputs : {2, 5, 5}) {
    values.push_back(random_numbers(5 * inputs * 9, rng));
    values.push_back(random_numbers(5, rng));
  }
  std::vector<Numbers> gradients = values;
  const auto pointers = []<class Pointer>(std::vector<Numbers>& all, Pointer) {
    return TrunkParameters<Pointer>{all[0].data(),
                                    {all[1].data(), all[3].data(), all[5].data()},
                                    {all[2].data(), all[4].data(), all[6].data()}};
  };
  const TrunkParameters<const float*> parameters =
      pointers(values, static_cast<const float*>(nullptr));
  const Numbers planes = random_numbers(kCount * 2 * 6, rng);
  const Numbers of_maps = random_numbers(kCount * shape.map_size(), rng);

  std::vector<Numbers> layers(3, of_maps);
  const std::vector<float*> kept{layers[0].data(), layers[1].data(), layers[2].data()};
  Trunk(shape, parameters).forward_keeping(planes.data(), kCount, kept);
  Numbers alone(shape.map_size());
  Trunk(shape, parameters).forward(&planes[7 * 2 * 6], 1, alone.data());
  CHECK(std::equal(alone.begin(), alone.end(), &layers[2][7 * shape.map_size()]));

  trunk_backward(shape, parameters.weights, {planes.data(), kCount, kept}, of_maps.data(),
                 pointers(gradients, static_cast<float*>(nullptr)));
  const auto total = [&] {
    Numbers maps(of_maps.size());
    Trunk(shape, parameters).forward(planes.data(), kCount, maps.data());
    double sum = 0;
    for (std::size_t index = 0; index < maps.size(); ++index) sum += maps[index] * of_maps[index];
    return sum;
  };
  constexpr float kStep = 1e-4F;
  for (std::size_t array = 0; array < values.size(); ++array) {
    for (std::size_t index = 0; index < values[array].size(); index += 13) {
      values[array][index] += kStep;
      const double above = total();
      values[array][index] -= 2 * kStep;
      const double slope = (above - total()) / (2 * kStep);
      values[array][index] += kStep;
      CHECK(gradients[array][index] == Approx(slope).margin(0.01));
    }
  }
}

}  // namespace
}  // namespace mctsnet::packed
