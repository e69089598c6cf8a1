#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "games/game.h"

namespace mctsnet {

/// Picks each step of each descent. Tests replay and enumerate paths through this.
class PathChooser {
 public:
  virtual ~PathChooser() = default;

  /// An index into `log_probabilities`: π's over the legal actions, or the rules' over the
  /// outcomes.
  virtual int choose(int tree, std::span<const double> log_probabilities, bool by_chance) = 0;

  int choose_outcome(int tree, const Game& model, StateView chance_state) {
    std::vector<double> log_chances = chance_distribution(model, chance_state);
    for (double& chance : log_chances) chance = std::log(chance);
    return choose(tree, log_chances, true);
  }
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

}  // namespace mctsnet
