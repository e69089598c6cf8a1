#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "games/evaluator.h"

namespace mctsnet {

/// Stands in for a network, with answers that the test chooses.
class PlantedEvaluator final : public Evaluator {
 public:
  struct Answer {
    /// [actions]. If empty, uniform over the legal ones.
    std::vector<float> priors;
    PlayerValues values{};
  };
  using Plant = std::function<Answer(StateView)>;

  PlantedEvaluator(GamePtr game, Plant plant) : game_(std::move(game)), plant_(std::move(plant)) {}

  bool is_network() const override { return true; }

  Evaluations evaluate(const States& positions,
                       std::span<const std::uint64_t> seeds) const override {
    check(std::ssize(seeds) == positions.size(), "each position has a seed");
    ++batches_;
    positions_ += positions.size();
    Evaluations evaluations;
    for (int index = 0; index < positions.size(); ++index) {
      const ActionList legal = game_->legal_actions(positions[index]);
      check(!legal.empty() && game_->mover(positions[index]) != kChance, "a player is to move");
      Answer answer = plant_(positions[index]);
      if (answer.priors.empty()) {
        answer.priors.resize(game_->spec().actions);
        for (const Action action : legal) answer.priors[action] = 1.0F / legal.size();
      }
      evaluations.priors.insert(evaluations.priors.end(), answer.priors.begin(),
                                answer.priors.end());
      evaluations.values.push_back(answer.values);
    }
    return evaluations;
  }

  int batches() const { return batches_; }
  int positions() const { return positions_; }

 private:
  GamePtr game_;
  Plant plant_;
  mutable std::atomic<int> batches_ = 0;
  mutable std::atomic<int> positions_ = 0;
};

/// The same answer in every position.
inline std::shared_ptr<const PlantedEvaluator> planted(
    const GamePtr& game, const PlantedEvaluator::Answer& answer = {}) {
  return std::make_shared<const PlantedEvaluator>(game, [answer](StateView) { return answer; });
}

/// For two players: uniform priors, and arbitrary values that differ between positions.
inline std::shared_ptr<const PlantedEvaluator> planted_by_key(const GamePtr& game) {
  return std::make_shared<const PlantedEvaluator>(game, [game](StateView state) {
    const auto value = static_cast<float>(Rng(game->key(state)).uniform() - 0.5);
    return PlantedEvaluator::Answer{.values = zero_sum(0, value)};
  });
}

}  // namespace mctsnet
