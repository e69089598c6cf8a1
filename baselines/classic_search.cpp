#include "baselines/classic_search.h"

#include <utility>

#include "baselines/evaluators.h"

namespace mctsnet::detail {

ClassicSearch::ClassicSearch(GamePtr game, EvaluatorPtr evaluator, const Options& options)
    : game_(std::move(game)),
      evaluator_(std::move(evaluator)),
      options_(options),
      graph_(*game_, options.graph),
      statistics_(graph_) {}

void ClassicSearch::plant(const Turns& turns) {
  trees_.clear();
  for (const std::uint64_t seed : turns.seeds) trees_.push_back({.rng = Rng(seed)});
  if (!options_.graph.reuse_subtree) statistics_.clear();
  graph_.plant(turns);
  evaluate_new_turns();
  for (int tree = 0; tree < turns.size(); ++tree) {
    if (!forest().path(tree).is_new) statistics_.widen_by_subtree(root(tree), trees_[tree].range);
  }
}

void ClassicSearch::simulate() {
  const Forest& forest = graph_.forest();
  const bool can_be_stale =
      options_.graph.transpositions || options_.graph.proving != Proving::kOff;
  graph_.descend([&](int tree, NodeId node) -> int {
    if (forest.node(node).is_chance())
      return trees_[tree].rng.sample(chance_distribution(*game_, forest.state(node)));

    if (can_be_stale) {
      statistics_.grow();  // By the chance nodes of this descent.
      statistics_.refresh_moves(node);
    }
    return select(tree, node);
  });
  evaluate_new_turns();
  for (const int tree : graph_.searching()) {
    const Path& path = forest.path(tree);
    if (!path.is_new || !forest.node(path.leaf).is_turn()) {
      // Going round gains a puzzle nothing; in a game, the position is worth what it was.
      const bool has_value = path.is_loop ? !spec().is_puzzle && statistics_.has_value(path.leaf)
                                          : graph_.proofs().is_proven(path.leaf);
      statistics_.back_up(path, has_value ? statistics_.values(path.leaf) : PlayerValues{},
                          trees_[tree].range);
    }
    graph_.proofs().prove_path(tree);
  }
}

Decision ClassicSearch::decision(int tree) {
  Decision decision = answer(tree);
  const SearchGraph::Effort& effort = graph_.effort(tree);
  decision.cost += {.simulations = effort.simulations,
                    .network_calls = evaluator_->is_network() ? effort.evaluations : 0};
  return decision;
}

std::vector<float> ClassicSearch::descent_policy(NodeId turn) {
  const std::span<const float> priors = statistics_.priors(turn);
  return {priors.begin(), priors.end()};
}

void ClassicSearch::evaluate_new_turns() {
  statistics_.grow();
  const Forest& forest = graph_.forest();
  const std::vector<NodeId>& turns = graph_.new_turns();
  if (turns.empty()) return;
  seeds_.clear();
  positions_.clear();
  for (const NodeId turn : turns) {
    seeds_.push_back(trees_[forest.node(turn).tree].rng());
    positions_.push_back(forest.state(turn));
  }

  if (options_.uses_priors || evaluator_->is_network()) {  // Its priors may show it has diverged.
    evaluations_ = evaluate_checked(*evaluator_, spec(), positions_, seeds_);
  } else {
    evaluations_.values.resize(turns.size());
    evaluator_->evaluate_values(positions_, seeds_, evaluations_.values);
    check_finite(evaluations_);
  }
  const int actions = options_.uses_priors ? spec().actions : 0;
  for (int row = 0; row < std::ssize(turns); ++row) {
    const int tree = forest.node(turns[row]).tree;
    statistics_.set_evaluation(turns[row], evaluations_.values[row]);
    set_priors(turns[row], std::span(evaluations_.priors).subspan(row * actions, actions));
    statistics_.back_up(forest.path(tree), evaluations_.values[row], trees_[tree].range);
  }
}

void ClassicSearch::set_priors(NodeId node, std::span<const float> by_action) {
  const std::span<float> priors = statistics_.priors(node);
  if (!options_.uses_priors) {
    std::ranges::fill(priors, 1.0F / priors.size());
    return;
  }
  EdgeId edge = graph_.forest().node(node).first_edge;
  for (float& prior : priors) prior = by_action[graph_.forest().edge(edge++).action];
}

}  // namespace mctsnet::detail
