#include "mctsnet/agent.h"

#include <cmath>
#include <utility>

#include "games/search_agent.h"
#include "mctsnet/frontier.h"
#include "mctsnet/learned_search.h"
#include "mctsnet/network.h"
#include "mctsnet/packed_network.h"
#include "mctsnet/shapes.h"

namespace mctsnet {
namespace {

class MctsNetPlay final : public Search {
 public:
  /// Either network may be null.
  MctsNetPlay(GamePtr model, std::shared_ptr<MctsNet> net,
              std::shared_ptr<const PackedMctsNet> copy, const MctsNetSettings& settings,
              bool ranks_frontier)
      : model_(std::move(model)),
        settings_(settings),
        net_(std::move(net)),
        copy_(std::move(copy)) {
    const GraphSettings graph{settings.reuse_subtree, settings.transpositions,
                              settings.follows_proofs ? Proving::kLines : Proving::kOff,
                              ranks_frontier ? std::nullopt : std::optional(kMostDepth)};
    search_ = net_ ? make_search(*net_, *model_, graph, copy_.get())
                   : make_search(*copy_, *model_, graph);
    if (ranks_frontier) frontier_.emplace(*search_);
  }

 private:
  void plant(const Turns& turns) override {
    frontier_ ? frontier_->plant(turns) : search_->plant(turns);
    seeds_ = turns.seeds;
    is_watched_ = bool(turns.watcher);
    paths_.emplace(seeds_, settings_.simulation_temperature);
  }

  void simulate() override { frontier_ ? frontier_->simulate() : search_->simulate(*paths_); }
  bool is_exhausted(int tree) const override { return frontier_ && frontier_->is_exhausted(tree); }

  std::vector<Decision> conclude() override {
    const TurnAnswers answers = search_->answer(search_->roots());
    std::vector<Decision> decisions;
    for (int tree = 0; tree < std::ssize(seeds_); ++tree) {
      decisions.push_back(decision_from(answers, tree, tree));
      if (is_watched_) add_move_values(root(tree), decisions.back());
    }
    return decisions;
  }

  const SearchGraph& graph() const override { return search_->graph(); }
  SearchGraph& mutable_graph() override { return search_->graph(); }
  std::vector<float> memory(NodeId node) override { return search_->memory(node); }

  Decision decision(int tree) override {
    return decision_from(search_->answer(std::array{root(tree)}), 0, tree);
  }

  double doubt(int tree) override {
    const std::optional<float> learned =
        settings_.trusts_learned_doubt ? search_->log_doubt(root(tree)) : std::nullopt;
    // Without exact labels it has stayed at its start.
    if (!learned || *learned == 0) return Search::doubt(tree);
    // It is learned on lone positions. A game must keep calls for its end, where an error is final.
    return std::exp(*learned / 2) / 2;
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
      const EdgeId edge = node.first_edge + index;
      if (const auto onward =
              forest().edge_visits(edge) == 0 ? std::nullopt : values(forest().edge(edge).child)) {
        decided.root_moves[index].value_for_mover =
            (forest().rewards(edge) + (model_->spec().discount * *onward))[node.mover];
      }
    }
  }

  Decision decision_from(const TurnAnswers& answers, int row, int tree) const {
    const int actions = model_->spec().actions;
    Decision decided =
        draw_move(root(tree), std::span(answers.log_policies).subspan(row * actions, actions),
                  Rng(derive_seed(seeds_[tree], "readout")));
    decided.value_for_mover = answers.values[row][forest().node(root(tree)).mover];
    decided.cost = {.simulations = graph().effort(tree).simulations,
                    .network_calls = graph().effort(tree).evaluations};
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

  MctsNetSettings settings_;
  std::shared_ptr<MctsNet> net_;
  std::shared_ptr<const PackedMctsNet> copy_;
  std::unique_ptr<LearnedSearch> search_;
  std::vector<std::uint64_t> seeds_;
  bool is_watched_ = false;
  std::optional<SampledPaths> paths_;
  std::optional<detail::Frontier> frontier_;
};

/// It thinks until it has a solution, and then walks it.
MctsNetSettings for_frontier(MctsNetSettings settings) {
  settings.transpositions = false;
  settings.follows_proofs = !settings.imagines;
  if (std::optional<Clock>& clock = settings.budget.clock)
    clock = Clock{.calls = clock->calls, .pace = Clock::kMaxPace, .focus = 0};
  return settings;
}

}  // namespace

std::unique_ptr<Agent> make_mctsnet_agent(GamePtr model, std::shared_ptr<MctsNet> net,
                                          const MctsNetSettings& settings,
                                          std::shared_ptr<const PackedMctsNet> copy) {
  const bool ranks_frontier =
      model->spec().is_puzzle &&
      (net ? net->simulation_policy->ranks_frontier() : copy->ranks_frontier());
  const MctsNetSettings own = ranks_frontier ? for_frontier(settings) : settings;
  return make_search_agent(std::make_unique<MctsNetPlay>(std::move(model), std::move(net),
                                                         std::move(copy), own, ranks_frontier),
                           own.budget);
}

std::unique_ptr<Agent> make_mctsnet_agent(GamePtr model, std::shared_ptr<const PackedMctsNet> net,
                                          const MctsNetSettings& settings) {
  return make_mctsnet_agent(std::move(model), nullptr, settings, std::move(net));
}

}  // namespace mctsnet
