// What goes into a search besides its roots, and what comes out of it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "mctsnet/parts.h"

namespace mctsnet {

/// Picks each step of each descent. Tests replay and enumerate paths through this.
class PathChooser {
 public:
  virtual ~PathChooser() = default;

  /// An index into `log_probabilities`: π's over the legal actions, or the rules' over the
  /// outcomes.
  virtual int choose(int tree, std::span<const double> log_probabilities, bool by_chance) = 0;
};

class SampledPaths final : public PathChooser {
 public:
  /// A seed for each tree. The temperature applies to π alone; training needs it to be 1.
  explicit SampledPaths(std::span<const std::uint64_t> seeds, double temperature = 1)
      : rngs_(seeds.begin(), seeds.end()), temperature_(temperature) {}

  /// For `trees` trees, seeded from `rng`.
  SampledPaths(int trees, Rng& rng) {
    for (int tree = 0; tree < trees; ++tree) rngs_.emplace_back(rng());
  }

  int choose(int tree, std::span<const double> log_probabilities, bool by_chance) override {
    return rngs_[tree].sample_log(log_probabilities, by_chance ? 1 : temperature_);
  }

 private:
  std::vector<Rng> rngs_;
  double temperature_ = 1;
};

struct TraceSettings {
  /// M
  int simulations = 0;
  /// Whether π's gradient stops at its inputs, and so trains π alone.
  bool detach_policy_inputs = false;
};

/// The readouts of B roots at each of R moments.
struct Answers {
  Tensor log_policy;    // [R, B, A], kLogOfZero where illegal
  Tensor value_logits;  // [R, B, V]

  Tensor visits;  // [R, B, A]

  /// From the readout of R * B `roots`, by moment and then by tree.
  static Answers from(const Answer& answer, const Neighbourhood& roots, int trees);
};

/// A search as the loss sees it.
struct Trace {
  /// Before the first simulation and after each: R = M + 1.
  Answers answers;
  /// [M, B]: log π(z_m), summed over the actions drawn in simulation m.
  Tensor path_log_probability;
  /// [M, B]: π's entropy, averaged over those draws.
  Tensor path_entropy;
  /// [M, B]: how many draws there were.
  Tensor path_length;

  /// Along the moments (0) or the trees (1), passing over undefined tensors.
  static Trace join(const std::vector<Trace>& traces, int dimension);
};

}  // namespace mctsnet
