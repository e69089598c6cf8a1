#include "mctsnet/agent.h"

#include <cmath>
#include <utility>

#include "core/interrupt.h"
#include "games/search_view.h"
#include "mctsnet/learned_search.h"

namespace mctsnet {
namespace {

class MctsNetAgent final : public Agent, private SearchView {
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
    seeds_ = turns.seeds;
    SampledPaths paths(seeds_, settings_.simulation_temperature);
    for (simulations_ = 0;; ++simulations_) {
      if (turns.watcher) turns.watcher(*this, simulations_);
      if (!settings_.budget.allows_more(simulations_, watch, turns.size())) break;
      stop_if_interrupted();
      search_->simulate(paths);
    }

    const TurnAnswers answers = search_->answer(search_->roots());
    std::vector<Decision> decisions;
    for (int tree = 0; tree < turns.size(); ++tree) {
      decisions.push_back(conclude(tree, answers, tree));
      if (turns.watcher) add_move_values(root(tree), decisions.back());
    }
    return decisions;
  }

  const Forest& forest() const override { return search_->forest(); }
  NodeId root(int tree) const override { return search_->roots()[tree]; }
  NodeId leaf(int tree) const override { return forest().last_leaf(tree); }
  std::vector<float> memory(NodeId node) override { return search_->memory(node); }

  Decision decision(int tree) override {
    return conclude(tree, search_->answer(std::array{root(tree)}), 0);
  }

  /// The readout, asked as if the node were a root.
  std::optional<PlayerValues> values(NodeId node) override {
    if (forest().node(node).is_chance()) return {};
    if (forest().node(node).is_over()) return PlayerValues{};
    return search_->answer(std::array{node}).values.front();
  }

  std::vector<float> descent_policy(NodeId turn) override {
    std::vector<float> policy;
    for (const double logarithm : search_->log_policy(turn)) policy.push_back(std::exp(logarithm));
    return policy;
  }

  /// They cost a readout each, and the choice does not need them.
  void add_move_values(NodeId id, Decision& decided) {
    const Node& node = forest().node(id);
    for (int index = 0; index < node.edge_count; ++index) {
      const NodeId child = forest().edge(node.first_edge + index).child;
      if (const auto onward = child == kNone ? std::nullopt : values(child)) {
        decided.root_moves[index].value_for_mover =
            (forest().node(child).rewards + (model_->spec().discount * *onward))[node.mover];
      }
    }
  }

  Decision conclude(int tree, const TurnAnswers& answers, int row) const {
    const int actions = model_->spec().actions;
    Decision decided =
        draw_move(root(tree), std::span(answers.log_policies).subspan(row * actions, actions),
                  Rng(derive_seed(seeds_[tree], "readout")));
    decided.value_for_mover = answers.values[row][forest().node(root(tree)).mover];
    decided.cost = {.simulations = simulations_, .network_calls = search_->network_calls()[tree]};
    return decided;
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
      decision.root_moves.push_back({.action = action, .visits = forest.edge_visits(edge)});
      of_legal.push_back(log_policy[action]);
    }
    decision.action = decision.root_moves[rng.sample_log(of_legal, settings_.temperature)].action;
    return decision;
  }

  GamePtr model_;
  std::function<std::unique_ptr<LearnedSearch>()> begin_search_;
  MctsNetSettings settings_;
  std::unique_ptr<LearnedSearch> search_;
  std::vector<std::uint64_t> seeds_;
  int simulations_ = 0;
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
