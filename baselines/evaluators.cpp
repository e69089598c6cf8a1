#include "baselines/evaluators.h"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <string>
#include <unordered_map>
#include <utility>

#include "games/state_bytes.h"

namespace mctsnet {
namespace {

bool all_finite(std::span<const float> numbers) {
  return std::ranges::count_if(numbers, [](float number) { return !std::isfinite(number); }) == 0;
}

std::vector<float> uniform_priors(const Game& game, const States& positions) {
  const int actions = game.spec().actions;
  std::vector<float> priors(positions.size() * actions);
  for (int index = 0; index < positions.size(); ++index) {
    const ActionList legal = game.legal_actions(positions[index]);
    for (const Action action : legal) priors[(index * actions) + action] = 1.0F / legal.size();
  }
  return priors;
}

class RolloutEvaluator final : public Evaluator {
 public:
  explicit RolloutEvaluator(GamePtr game) : game_(std::move(game)) {}

  bool is_network() const override { return false; }

  Evaluations evaluate(const States& positions,
                       std::span<const std::uint64_t> seeds) const override {
    Evaluations evaluations{.priors = uniform_priors(*game_, positions),
                            .values = std::vector<PlayerValues>(positions.size())};
    evaluate_values(positions, seeds, evaluations.values);
    return evaluations;
  }

  void evaluate_values(const States& positions, std::span<const std::uint64_t> seeds,
                       std::span<PlayerValues> values) const override {
    for (int index = 0; index < positions.size(); ++index) {
      Rng rng(seeds[index]);
      values[index] = game_->rollout(positions[index], rng);
    }
  }

 private:
  GamePtr game_;
};

class ExactEvaluator final : public Evaluator {
 public:
  ExactEvaluator(GamePtr game, SolverFactory solvers)
      : game_(std::move(game)), solvers_(std::move(solvers)) {}

  bool is_network() const override { return false; }

  Evaluations evaluate(const States& positions,
                       std::span<const std::uint64_t> /*seeds*/) const override {
    std::unique_ptr<Solver> solver = borrow_solver();
    const int actions = game_->spec().actions;
    Evaluations evaluations{.priors = std::vector<float>(positions.size() * actions)};
    for (int index = 0; index < positions.size(); ++index) {
      const Solution solution = solver->solve(positions[index]);
      const std::vector<Action> best = solution.best_moves();
      for (const Action action : best) {
        evaluations.priors[(index * actions) + action] = 1.0F / best.size();
      }
      evaluations.values.push_back(solution.values);
    }
    const std::lock_guard lock(mutex_);
    idle_.push_back(std::move(solver));
    return evaluations;
  }

 private:
  /// A solver serves one thread at a time, and is kept for what it has learned.
  std::unique_ptr<Solver> borrow_solver() const {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) return solvers_();
    std::unique_ptr<Solver> solver = std::move(idle_.back());
    idle_.pop_back();
    return solver;
  }

  GamePtr game_;
  SolverFactory solvers_;
  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<Solver>> idle_;
};

class CombinedEvaluator final : public Evaluator {
 public:
  CombinedEvaluator(EvaluatorPtr priors, EvaluatorPtr values)
      : priors_(std::move(priors)), values_(std::move(values)) {}

  bool is_network() const override { return priors_->is_network() && values_->is_network(); }

  Evaluations evaluate(const States& positions,
                       std::span<const std::uint64_t> seeds) const override {
    return {.priors = priors_->evaluate(positions, seeds).priors,
            .values = values_->evaluate(positions, seeds).values};
  }

 private:
  EvaluatorPtr priors_;
  EvaluatorPtr values_;
};

class UniformPriorEvaluator final : public Evaluator {
 public:
  UniformPriorEvaluator(GamePtr game, EvaluatorPtr values)
      : game_(std::move(game)), values_(std::move(values)) {}

  bool is_network() const override { return values_->is_network(); }

  Evaluations evaluate(const States& positions,
                       std::span<const std::uint64_t> seeds) const override {
    return {.priors = uniform_priors(*game_, positions),
            .values = values_->evaluate(positions, seeds).values};
  }

 private:
  GamePtr game_;
  EvaluatorPtr values_;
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
    Rows new_rows;  // Kept apart until the network has answered, since it may throw.
    for (int index = 0; index < positions.size(); ++index) {
      std::string key(bytes_of(positions[index]));
      if (const auto known = rows_.find(key); known != rows_.end()) {
        rows.push_back(known->second);
        continue;
      }
      const auto [entry, is_new] =
          new_rows.try_emplace(std::move(key), rows_.size() + new_rows.size());
      if (is_new) unknown.push_back(positions[index]);
      rows.push_back(entry->second);
    }
    if (!unknown.empty()) {
      const Evaluations fresh =
          evaluate_checked(*network_, game_->spec(), unknown, seeds.first(unknown.size()));
      known_.priors.insert(known_.priors.end(), fresh.priors.begin(), fresh.priors.end());
      known_.values.insert(known_.values.end(), fresh.values.begin(), fresh.values.end());
      rows_.merge(new_rows);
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
  /// By the whole state: the encoding may show history that Game::key leaves out.
  using Rows = std::unordered_map<std::string, int>;

  GamePtr game_;
  EvaluatorPtr network_;
  mutable Rows rows_;
  mutable Evaluations known_;
};

}  // namespace

Evaluations evaluate_checked(const Evaluator& evaluator, const GameSpec& spec,
                             const States& positions, std::span<const std::uint64_t> seeds) {
  Evaluations evaluations = evaluator.evaluate(positions, seeds);
  check(std::ssize(evaluations.values) == positions.size() &&
            evaluations.priors.size() == evaluations.values.size() * spec.actions,
        "an evaluator gives each position its values and a prior for each action");
  check_finite(evaluations);
  return evaluations;
}

void check_finite(const Evaluations& evaluations) {
  if (!all_finite(evaluations.priors) || !std::ranges::all_of(evaluations.values, all_finite)) {
    throw RunError("the network gave a prior or a value that is not a finite number");
  }
}

EvaluatorPtr make_rollout_evaluator(GamePtr game) {
  return std::make_shared<const RolloutEvaluator>(std::move(game));
}

EvaluatorPtr make_exact_evaluator(GamePtr game, SolverFactory solvers) {
  return std::make_shared<const ExactEvaluator>(std::move(game), std::move(solvers));
}

EvaluatorPtr make_combined_evaluator(EvaluatorPtr priors, EvaluatorPtr values) {
  return std::make_shared<const CombinedEvaluator>(std::move(priors), std::move(values));
}

EvaluatorPtr make_uniform_prior_evaluator(GamePtr game, EvaluatorPtr values) {
  return std::make_shared<const UniformPriorEvaluator>(std::move(game), std::move(values));
}

EvaluatorPtr make_cached_evaluator(GamePtr game, EvaluatorPtr network) {
  return std::make_shared<const CachedEvaluator>(std::move(game), std::move(network));
}

}  // namespace mctsnet
