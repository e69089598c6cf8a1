#include "mctsnet/agent.h"

#include <cmath>
#include <utility>

#include "core/interrupt.h"
#include "mctsnet/learned_search.h"

namespace mctsnet {
namespace {

class MctsNetAgent final : public Agent {
 public:
  template <class NetPtr>
  MctsNetAgent(GamePtr model, NetPtr net, const MctsNetSettings& settings)
      : model_(std::move(model)),
        begin_search_([this, net = std::move(net)] { return make_search(*net, *model_); }),
        settings_(settings) {}

 private:
  std::vector<Decision> choose(const Turns& turns) override {
    const Stopwatch watch;
    if (!search_ || !settings_.reuse_subtree) search_ = begin_search_();
    search_->plant(turns, settings_.reuse_subtree);
    SampledPaths paths(turns.seeds, settings_.simulation_temperature);
    int simulations = 0;
    for (; settings_.budget.allows_more(simulations, watch, turns.size()); ++simulations) {
      stop_if_interrupted();
      search_->simulate(paths);
    }

    const int actions = model_->spec().actions;
    const Verdicts verdicts = search_->verdicts();
    std::vector<Decision> decisions;
    for (int tree = 0; tree < turns.size(); ++tree) {
      decisions.push_back(draw_move(
          search_->roots()[tree], std::span(verdicts.log_policies).subspan(tree * actions, actions),
          Rng(derive_seed(turns.seeds[tree], "readout"))));
      decisions.back().value_for_mover =
          verdicts.values[tree][model_->mover(turns.positions[tree])];
      decisions.back().cost = {.simulations = simulations,
                               .network_calls = search_->network_calls()[tree]};
    }
    return decisions;
  }

  Decision draw_move(NodeId root, std::span<const float> log_policy, Rng rng) const {
    const Forest& forest = search_->forest();
    Decision decision{.policy = std::vector<float>(log_policy.size())};
    std::vector<double> of_legal;
    for (EdgeId edge = forest.node(root).first_edge; edge < forest.node(root).end_edge(); ++edge) {
      const Action action = forest.edge(edge).action;
      if (std::isnan(log_policy[action])) {
        throw RunError("the readout is no longer a number: the network has diverged");
      }
      decision.policy[action] = std::exp(log_policy[action]);
      decision.root.push_back({.action = action, .visits = forest.edge_visits(edge)});
      of_legal.push_back(log_policy[action]);
    }
    decision.action = decision.root[rng.sample_log(of_legal, settings_.temperature)].action;
    return decision;
  }

  GamePtr model_;
  std::function<std::unique_ptr<LearnedSearch>()> begin_search_;
  MctsNetSettings settings_;
  std::unique_ptr<LearnedSearch> search_;
};

}  // namespace

std::unique_ptr<Agent> make_mctsnet_agent(GamePtr model, std::shared_ptr<MctsNet> net,
                                          const MctsNetSettings& settings) {
  return std::make_unique<MctsNetAgent>(std::move(model), std::move(net), settings);
}

std::unique_ptr<Agent> make_mctsnet_agent(GamePtr model, std::shared_ptr<const PackedMctsNet> net,
                                          const MctsNetSettings& settings) {
  return std::make_unique<MctsNetAgent>(std::move(model), std::move(net), settings);
}

}  // namespace mctsnet
