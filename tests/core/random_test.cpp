#include "core/random.h"

#include <cmath>
#include <functional>
#include <limits>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "tests/support/catch.h"

namespace mctsnet {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// What cannot happen must never come up; the rest must be within four standard errors.
void check_shares(const std::vector<double>& expected, const std::function<int(Rng&)>& draw) {
  constexpr int kDraws = 20'000;
  Rng rng(1);
  std::vector<double> counts(expected.size());
  for (int index = 0; index < kDraws; ++index) ++counts.at(draw(rng));
  for (std::size_t index = 0; index < expected.size(); ++index) {
    const double error = std::sqrt(expected[index] * (1 - expected[index]) / kDraws);
    CHECK(counts[index] / kDraws == Approx(expected[index]).margin(4 * error));
  }
}

TEST_CASE("the generator gives SplitMix64's reference sequence") {
  Rng rng(0);
  CHECK(rng() == 0xE220A8397B1DCDAF);
  CHECK(rng() == 0x6E789E6AA1B965F4);
  CHECK(rng() == 0x06C45D188009454F);
}

TEST_CASE("derived seeds differ with the seed and the purpose and each index") {
  std::vector<std::uint64_t> seeds;
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    for (const char* purpose : {"", "move", "position"}) {
      seeds.push_back(derive_seed(seed, purpose));
      for (std::uint64_t first = 0; first < 10; ++first) {
        seeds.push_back(derive_seed(seed, purpose, {first}));
        for (std::uint64_t second = 0; second < 10; ++second) {
          seeds.push_back(derive_seed(seed, purpose, {first, second}));
        }
      }
    }
  }
  CHECK(std::set(seeds.begin(), seeds.end()).size() == seeds.size());
}

TEST_CASE("the hash sees every byte and the length") {
  std::vector<std::uint64_t> hashes;
  for (std::size_t length = 0; length <= 25; ++length) {
    hashes.push_back(hash_bytes(std::string(length, '\0')));
    for (std::size_t at = 0; at < length; ++at) {
      hashes.push_back(hash_bytes(std::string(length, '\0').replace(at, 1, "\1")));
    }
  }
  CHECK(std::set(hashes.begin(), hashes.end()).size() == hashes.size());
}

TEST_CASE("uniform draws cover their range evenly") {
  check_shares({1}, [](Rng& rng) { return rng.below(1); });
  check_shares(std::vector(7, 1.0 / 7), [](Rng& rng) { return rng.below(7); });
  check_shares(std::vector(4, 0.25), [](Rng& rng) { return rng.below(0x7FFFFFFF) >> 29; });
  check_shares(std::vector(5, 0.2), [](Rng& rng) { return static_cast<int>(5 * rng.uniform()); });
}

TEST_CASE("weighted draws follow the weights") {
  const std::vector<double> weights{0, 3, 0, 1, 0};
  check_shares({0, 0.75, 0, 0.25, 0}, [&](Rng& rng) { return rng.sample(weights); });
}

TEST_CASE("no temperature overflows") {
  const std::vector<double> log_weights{1000 + std::log(3), -kInfinity, 1000};
  const auto at = [&](double temperature) {
    return [&, temperature](Rng& rng) { return rng.sample_log(log_weights, temperature); };
  };
  for (const double cold : {0.0, 1e-6, 0.01}) check_shares({1, 0, 0}, at(cold));
  check_shares({0.9, 0, 0.1}, at(0.5));
  check_shares({0.75, 0, 0.25}, at(1));
  check_shares({0.5027, 0, 0.4973}, at(100));

  const std::vector<double> tied{2, 1, 2};
  check_shares({0.5, 0, 0.5}, [&](Rng& rng) { return rng.sample_log(tied, 0); });
}

TEST_CASE("weights that allow no draw are an error and not a silent choice") {
  using Weights = std::vector<double>;
  const double nan = std::nan("");
  Rng rng(1);
  for (const Weights& weights : {Weights{}, Weights{0, 0}, Weights{1, nan}}) {
    CHECK_THROWS_AS(rng.sample(weights), std::logic_error);
  }
  for (const Weights& logs : {Weights{}, Weights{-kInfinity, -kInfinity}, Weights{0, nan}}) {
    CHECK_THROWS_AS(rng.sample_log(logs, 0), std::logic_error);
    CHECK_THROWS_AS(rng.sample_log(logs, 1), std::logic_error);
  }
}

}  // namespace
}  // namespace mctsnet
