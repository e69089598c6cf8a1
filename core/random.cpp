#include "core/random.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>
#include <vector>

#include "core/error.h"

namespace mctsnet {

std::uint64_t hash_bytes(std::string_view bytes) {
  std::uint64_t hash = mix_bits(bytes.size() + 1);
  for (std::size_t at = 0; at < bytes.size(); at += sizeof hash) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes.data() + at, std::min(sizeof word, bytes.size() - at));
    hash = mix_bits(hash ^ word) + 1;
  }
  return hash;
}

std::uint64_t derive_seed(std::uint64_t seed, std::string_view purpose,
                          std::initializer_list<std::uint64_t> indices) {
  seed = mix_bits(mix_bits(seed) ^ hash_bytes(purpose));
  for (const std::uint64_t index : indices) seed = mix_bits(seed + index + 1);
  return seed;
}

int Rng::sample(std::span<const double> weights) {
  double remaining = uniform() * std::accumulate(weights.begin(), weights.end(), 0.0);
  int chosen = -1;
  for (int index = 0; index < std::ssize(weights) && remaining >= 0; ++index) {
    if (weights[index] > 0) chosen = index;
    remaining -= weights[index];
  }
  check(chosen >= 0, "the weights to sample from are numbers, one of them positive");
  return chosen;
}

int Rng::sample_log(std::span<const double> log_weights, double temperature) {
  check(!log_weights.empty(), "there is something to sample");
  // Less the greatest, no temperature can overflow.
  const double greatest = std::ranges::max(log_weights);
  std::vector<double> weights;
  weights.reserve(log_weights.size());
  for (const double log_weight : log_weights) {
    check(!std::isnan(log_weight - greatest), "log weights are numbers, the greatest finite");
    weights.push_back(temperature > 0 ? std::exp((log_weight - greatest) / temperature)
                                      : static_cast<double>(log_weight == greatest));
  }
  return sample(weights);
}

}  // namespace mctsnet
