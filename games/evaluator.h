// What a search asks of a position that it will not look beyond.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "games/game.h"

namespace mctsnet {

struct Evaluations {
  /// [positions, actions]: sums to 1 over the legal actions and is 0 on the others.
  std::vector<float> priors;
  /// [positions]
  std::vector<PlayerValues> values;
};

/// Networks, rollouts, caches and planted test values all fit this. Unless it says otherwise, one
/// evaluator may serve several threads at once.
class Evaluator {
 public:
  virtual ~Evaluator() = default;

  /// A player is to move in each of `positions`. Whatever is random about an evaluation comes
  /// from its own seed, so that it does not depend on its batch mates.
  virtual Evaluations evaluate(const States& positions,
                               std::span<const std::uint64_t> seeds) const = 0;

  /// For a search that reads no priors. Fills `values`, which has room for each position.
  virtual void evaluate_values(const States& positions, std::span<const std::uint64_t> seeds,
                               std::span<PlayerValues> values) const {
    const Evaluations both = evaluate(positions, seeds);
    check(both.values.size() == values.size(), "an evaluator gives each position its values");
    std::ranges::copy(both.values, values.begin());
  }

  /// Whether a network answers. Its answers depend on the position alone, and count as its calls.
  virtual bool is_network() const = 0;
};

using EvaluatorPtr = std::shared_ptr<const Evaluator>;

}  // namespace mctsnet
