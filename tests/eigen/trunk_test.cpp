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

/// By the definition, of one position: `input(plane, cell)` to [cells, padded outputs].
template <class Input>
Numbers plain_convolution(const Input& input, const Numbers& kernel, int inputs, int outputs,
                          int height, int width) {
  Numbers map(height * width * padded(outputs));
  for (int cell = 0; cell < height * width; ++cell) {
    for (int output = 0; output < outputs; ++output) {
      double sum = 0;
      for (int index = 0; index < inputs * 9; ++index) {
        const int row = (cell / width) + (index % 9 / 3) - 1;
        const int column = (cell % width) + (index % 3) - 1;
        if (row < 0 || row >= height || column < 0 || column >= width) continue;
        sum += input(index / 9, (row * width) + column) * kernel[(output * inputs * 9) + index];
      }
      map[(cell * padded(outputs)) + output] = static_cast<float>(sum);
    }
  }
  return map;
}

double largest_gap(const Numbers& wanted, const float* found) {
  double gap = 0;
  for (const float number : wanted) gap = std::max<double>(gap, std::abs(number - *found++));
  return gap;
}

TEST_CASE("both convolutions equal their definition on boards of every shape") {
  const auto [height, width] =
      GENERATE(table<int, int>({{1, 1}, {1, 5}, {4, 1}, {2, 2}, {3, 7}, {8, 9}, {11, 8}}));
  const int channels = GENERATE(3, 32, 35);
  const int cells = height * width;
  const int size = cells * padded(channels);
  Rng rng(1);

  constexpr int kPlanes = 7;
  Numbers planes = random_numbers(kPlanes * cells, rng);
  for (float& input : planes) input = rng.below(2) == 0 ? 0 : input;
  const Numbers of_stem = random_numbers(channels * kPlanes * 9, rng);
  const Stem stem(kPlanes, height, width, channels);
  Numbers map(size, 1);
  stem.convolve(planes.data(), stem.pack_kernel(of_stem.data()), Floats(size), map.data());
  Numbers wanted =
      plain_convolution([&](int plane, int cell) { return planes[(plane * cells) + cell]; },
                        of_stem, kPlanes, channels, height, width);
  for (float& sum : wanted) sum = std::max(sum, 0.F);
  CHECK(largest_gap(wanted, map.data()) < 1e-5);

  constexpr int kPositions = 5;
  const Numbers maps = random_numbers(kPositions * size, rng);
  const Numbers kernel = random_numbers(channels * channels * 9, rng);
  const Tiling tiling(height, width, channels);
  Numbers result(maps.size(), 1);
  tiling.convolve(maps.data(), kPositions, tiling.pack_kernel(kernel.data()), {}, result.data());
  for (int position = 0; position < kPositions; ++position) {
    const auto input = [&](int plane, int cell) {
      return maps[(position * size) + (cell * padded(channels)) + plane];
    };
    // Each sum has 9 * channels terms.
    CHECK(largest_gap(plain_convolution(input, kernel, channels, channels, height, width),
                      &result[position * size]) < 3e-6 * channels);
  }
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

  Trunk trunk(shape, parameters);
  trunk.prepare_backward(parameters);
  trunk.backward({planes.data(), kCount, kept}, of_maps.data(),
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
