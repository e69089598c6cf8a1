#include "baselines/simple_agents.h"

#include <cmath>
#include <utility>

#include "baselines/evaluators.h"

namespace mctsnet {
namespace {

class RandomAgent final : public Agent {
 public:
  explicit RandomAgent(GamePtr game) : game_(std::move(game)) {}

 private:
  std::vector<Decision> choose(const Turns& turns) override {
    std::vector<Decision> decisions;
    for (int turn = 0; turn < turns.size(); ++turn) {
      const ActionList legal = game_->legal_actions(turns.positions[turn]);
      Rng rng(turns.seeds[turn]);
      decisions.push_back(decide_uniformly(game_->spec(), {legal.begin(), legal.end()}, rng));
    }
    return decisions;
  }

  GamePtr game_;
};

class PerfectAgent final : public Agent {
 public:
  PerfectAgent(GamePtr game, std::unique_ptr<Solver> solver)
      : game_(std::move(game)), solver_(std::move(solver)) {}

 private:
  std::vector<Decision> choose(const Turns& turns) override {
    std::vector<Decision> decisions;
    for (int turn = 0; turn < turns.size(); ++turn) {
      const Solution solution = solver_->solve(turns.positions[turn]);
      Rng rng(turns.seeds[turn]);
      decisions.push_back(decide_uniformly(game_->spec(), solution.best_moves(), rng));
      decisions.back().value_for_mover = solution.values[game_->mover(turns.positions[turn])];
    }
    return decisions;
  }

  GamePtr game_;
  std::unique_ptr<Solver> solver_;
};

class PolicyAgent final : public Agent {
 public:
  PolicyAgent(GamePtr game, EvaluatorPtr evaluator, double temperature, bool has_values)
      : game_(std::move(game)),
        evaluator_(std::move(evaluator)),
        temperature_(temperature),
        has_values_(has_values) {}

 private:
  std::vector<Decision> choose(const Turns& turns) override {
    const Evaluations evaluations =
        evaluate_checked(*evaluator_, game_->spec(), turns.positions, turns.seeds);
    const int actions = game_->spec().actions;
    std::vector<Decision> decisions;
    for (int turn = 0; turn < turns.size(); ++turn) {
      const auto prior = std::span(evaluations.priors).subspan(turn * actions, actions);
      std::vector<double> log_prior;
      for (const float probability : prior) log_prior.push_back(std::log(probability));
      decisions.push_back({.action = Rng(turns.seeds[turn]).sample_log(log_prior, temperature_),
                           .policy = {prior.begin(), prior.end()},
                           .cost = {.network_calls = evaluator_->is_network() ? 1 : 0}});
      if (!has_values_) continue;
      decisions.back().values = evaluations.values[turn];
      decisions.back().value_for_mover =
          evaluations.values[turn][game_->mover(turns.positions[turn])];
    }
    return decisions;
  }

  GamePtr game_;
  EvaluatorPtr evaluator_;
  double temperature_;
  bool has_values_;
};

}  // namespace

std::unique_ptr<Agent> make_random_agent(GamePtr game) {
  return std::make_unique<RandomAgent>(std::move(game));
}

std::unique_ptr<Agent> make_perfect_agent(GamePtr game, std::unique_ptr<Solver> solver) {
  return std::make_unique<PerfectAgent>(std::move(game), std::move(solver));
}

std::unique_ptr<Agent> make_policy_agent(GamePtr game, EvaluatorPtr evaluator, double temperature,
                                         bool has_values) {
  return std::make_unique<PolicyAgent>(std::move(game), std::move(evaluator), temperature,
                                       has_values);
}

}  // namespace mctsnet
