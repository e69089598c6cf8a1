#include "baselines/evaluators.h"

#include <string>
#include <unordered_map>
#include <utility>

namespace mctsnet {
namespace {

class RolloutEvaluator final : public Evaluator {
 public:
  explicit RolloutEvaluator(GamePtr game) : game_(std::move(game)) {}

  bool is_network() const override { return false; }

  Evaluations evaluate(const States& positions,
                       std::span<const std::uint64_t> seeds) const override {
    const int actions = game_->spec().actions;
    Evaluations evaluations{.priors = std::vector<float>(positions.size() * actions)};
    evaluations.values.reserve(positions.size());
    for (int index = 0; index < positions.size(); ++index) {
      const ActionList legal = game_->legal_actions(positions[index]);
      for (const Action action : legal) {
        evaluations.priors[(index * actions) + action] = 1.0F / legal.size();
      }
      Rng rng(seeds[index]);
      evaluations.values.push_back(game_->rollout(positions[index], rng));
    }
    return evaluations;
  }

 private:
  GamePtr game_;
};

class CachedEvaluator final : public Evaluator {
 public:
  CachedEvaluator(GamePtr game, EvaluatorPtr network)
      : game_(std::move(game)), network_(std::move(network)) {
    check(network_->is_network(), "only answers that depend on the position alone are cached");
  }

  bool is_network() const override { return true; }

  Evaluations evaluate(const States& positions,
                       std::span<const std::uint64_t> seeds) const override {
    std::vector<int> rows;
    States unknown;
    for (int index = 0; index < positions.size(); ++index) {
      // The whole state is the key: the encoding may show history that Game::key leaves out.
      const StateView state = positions[index];
      const auto [entry, is_new] = rows_.try_emplace(
          std::string(reinterpret_cast<const char*>(state.data()), state.size()), rows_.size());
      if (is_new) unknown.push_back(state);
      rows.push_back(entry->second);
    }
    if (!unknown.empty()) {
      const Evaluations fresh = network_->evaluate(unknown, seeds.first(unknown.size()));
      known_.priors.insert(known_.priors.end(), fresh.priors.begin(), fresh.priors.end());
      known_.values.insert(known_.values.end(), fresh.values.begin(), fresh.values.end());
    }

    const int actions = game_->spec().actions;
    Evaluations evaluations;
    for (const int row : rows) {
      const auto prior = known_.priors.begin() + (row * actions);
      evaluations.priors.insert(evaluations.priors.end(), prior, prior + actions);
      evaluations.values.push_back(known_.values[row]);
    }
    return evaluations;
  }

 private:
  GamePtr game_;
  EvaluatorPtr network_;
  mutable std::unordered_map<std::string, int> rows_;
  mutable Evaluations known_;
};

}  // namespace

EvaluatorPtr make_rollout_evaluator(GamePtr game) {
  return std::make_shared<const RolloutEvaluator>(std::move(game));
}

EvaluatorPtr make_cached_evaluator(GamePtr game, EvaluatorPtr network) {
  return std::make_shared<const CachedEvaluator>(std::move(game), std::move(network));
}

}  // namespace mctsnet
