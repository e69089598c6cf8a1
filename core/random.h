// Seeded randomness. The standard library's distributions differ between implementations, so the
// few that data sets and games depend on are written out here.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <limits>
#include <span>
#include <string_view>

namespace mctsnet {

/// SplitMix64's finaliser: a bijection under which near inputs give unrelated outputs.
constexpr std::uint64_t mix_bits(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31);
}

/// A hash that is the same on every machine. Not cryptographic.
std::uint64_t hash_bytes(std::string_view bytes);

/// The seed of an independent stream. Work is seeded by what it is (this step, that game), never
/// by the thread that runs it or by what ran before.
std::uint64_t derive_seed(std::uint64_t seed, std::string_view purpose,
                          std::initializer_list<std::uint64_t> indices = {});

/// SplitMix64: one word of state, so every tree and every rollout can have its own.
class Rng {
 public:
  using result_type = std::uint64_t;

  explicit Rng(std::uint64_t seed) : state_(mix_bits(seed)) {}

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }
  result_type operator()() { return mix_bits(state_ += 0x9E3779B97F4A7C15); }

  /// Uniform in [0, count), for a count below 2^31.
  int below(std::uint64_t count) { return static_cast<int>((((*this)() >> 32) * count) >> 32); }

  /// Uniform in [0, 1).
  double uniform() { return static_cast<double>((*this)() >> 11) * 0x1.0p-53; }

  /// An index drawn in proportion to `weights`, never one whose weight is zero.
  int sample(std::span<const double> weights);

  /// An index drawn in proportion to exp(log_weights / temperature). At temperature 0 it is one
  /// of the greatest, uniformly.
  int sample_log(std::span<const double> log_weights, double temperature);

 private:
  std::uint64_t state_;
};

}  // namespace mctsnet
