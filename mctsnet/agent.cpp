#include "mctsnet/agent.h"

#include <optional>
#include <utility>

#include "core/interrupt.h"
#include "mctsnet/search.h"

namespace mctsnet {
namespace {

class MctsNetAgent final : public Agent {
 public:
  MctsNetAgent(GamePtr model, std::shared_ptr<MctsNet> net, const MctsNetSettings& settings)
      : model_(std::move(model)), net_(std::move(net)), settings_(settings) {}

 private:
  std::vector<Decision> choose(const Turns& turns) override {
    const Stopwatch watch;
    const torch::NoGradGuard no_gradients;
    if (!search_ || !settings_.reuse_subtree) search_.emplace(*net_, *model_, History::kDrop);
    search_->plant(turns, settings_.reuse_subtree);
    SampledPaths paths(turns.seeds, settings_.simulation_temperature);
    int simulations = 0;
    for (; settings_.budget.allows_more(simulations, watch, turns.size()); ++simulations) {
      stop_if_interrupted();
      search_->simulate(paths);
    }

    const GameSpec& spec = model_->spec();
    const Answers answers = search_->answer();
    const std::vector<double> log_policies = to_vector<double>(answers.log_policy);
    const std::vector<PlayerValues> values =
        ValueCoding(spec).values_by_seat(answers.value_logits[0], *model_, turns.positions);
    std::vector<Decision> decisions;
    for (int tree = 0; tree < turns.size(); ++tree) {
      decisions.push_back(draw_move(
          turns.positions[tree], std::span(log_policies).subspan(tree * spec.actions, spec.actions),
          Rng(derive_seed(turns.seeds[tree], "readout"))));
      decisions.back().value_for_mover = values[tree][model_->mover(turns.positions[tree])];
      decisions.back().cost = {.simulations = simulations,
                               .network_calls = search_->network_calls()[tree]};
    }
    return decisions;
  }

  Decision draw_move(StateView position, std::span<const double> log_policy, Rng rng) const {
    Decision decision{.policy = std::vector<float>(log_policy.size())};
    const ActionList legal = model_->legal_actions(position);
    std::vector<double> of_legal;
    for (const Action action : legal) {
      decision.policy[action] = static_cast<float>(std::exp(log_policy[action]));
      of_legal.push_back(log_policy[action]);
    }
    decision.action = legal[rng.sample_log(of_legal, settings_.temperature)];
    return decision;
  }

  GamePtr model_;
  std::shared_ptr<MctsNet> net_;
  MctsNetSettings settings_;
  std::optional<BatchedSearch> search_;
};

}  // namespace

std::unique_ptr<Agent> make_mctsnet_agent(GamePtr model, std::shared_ptr<MctsNet> net,
                                          const MctsNetSettings& settings) {
  return std::make_unique<MctsNetAgent>(std::move(model), std::move(net), settings);
}

}  // namespace mctsnet
