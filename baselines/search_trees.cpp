#include "baselines/search_trees.h"

#include <utility>

#include "baselines/evaluators.h"
#include "games/search_view.h"

namespace mctsnet::detail {
namespace {

class ClassicView final : public SearchView {
 public:
  ClassicView(const SearchTrees& trees, const std::function<Decision(int)>& decide)
      : trees_(trees), decide_(decide) {}

  const Forest& forest() const override { return trees_.forest(); }
  NodeId root(int tree) const override { return trees_.root(tree); }
  NodeId leaf(int tree) const override { return forest().last_leaf(tree); }
  Decision decision(int tree) override { return decide_(tree); }

  std::optional<PlayerValues> values(NodeId node) override {
    PlayerValues values{};
    for (int player = 0; player < trees_.spec().players; ++player) {
      values[player] = trees_.statistics().value(node, player);
    }
    return values;
  }

  std::vector<float> descent_policy(NodeId turn) override {
    const float* const priors = trees_.statistics().moves(turn).priors;
    return {priors, priors + forest().node(turn).edge_count};
  }

 private:
  const SearchTrees& trees_;
  const std::function<Decision(int)>& decide_;
};

}  // namespace

SearchTrees::SearchTrees(GamePtr game, EvaluatorPtr evaluator, const Options& options)
    : game_(std::move(game)),
      evaluator_(std::move(evaluator)),
      options_(options),
      forest_(*game_),
      statistics_(*game_, forest_) {}

void SearchTrees::plant(const Turns& turns) {
  trees_.clear();
  for (const std::uint64_t seed : turns.seeds) trees_.push_back({.rng = Rng(seed)});
  if (!options_.reuse_subtree) statistics_.clear();
  const NodeId first_new = options_.reuse_subtree ? forest_.size() : 0;
  roots_ = forest_.plant(turns, options_.reuse_subtree);

  const std::vector<PlayerValues>& values = evaluate(roots_, first_new);
  for (int tree = 0; tree < turns.size(); ++tree) {
    if (roots_[tree] >= first_new) {
      statistics_.back_up(roots_[tree], values[tree], trees_[tree].range);
    } else {
      statistics_.widen_by_subtree(roots_[tree], trees_[tree].range);
    }
  }
}

void SearchTrees::show(const Turns& turns, int simulations,
                       const std::function<Decision(int)>& decide) {
  if (!turns.watcher) return;
  ClassicView view(*this, decide);
  turns.watcher(view, simulations);
}

void SearchTrees::back_up(std::span<const NodeId> leaves, NodeId first_new) {
  const std::vector<PlayerValues>& values = evaluate(leaves, first_new);
  for (int tree = 0; tree < std::ssize(leaves); ++tree) {
    forest_.count_visit(leaves[tree]);
    statistics_.back_up(leaves[tree], values[tree], trees_[tree].range);
    if (options_.proves_outcomes) statistics_.prove_from(leaves[tree]);
    ++trees_[tree].cost.simulations;
  }
}

const std::vector<PlayerValues>& SearchTrees::evaluate(std::span<const NodeId> leaves,
                                                       NodeId first_new) {
  statistics_.grow();
  auto& [values, asking, seeds, positions, evaluations] = question_;
  values.assign(leaves.size(), {});
  asking.clear();
  seeds.clear();
  positions.clear();
  for (int tree = 0; tree < std::ssize(leaves); ++tree) {
    if (leaves[tree] >= first_new && forest_.node(leaves[tree]).is_turn()) {
      asking.push_back(tree);
      seeds.push_back(trees_[tree].rng());
      positions.push_back(forest_.state(leaves[tree]));
    } else if (statistics_.is_proven(leaves[tree])) {
      values[tree] = statistics_.proven_values(leaves[tree]);
    }
  }
  if (asking.empty()) return values;

  if (options_.uses_priors || evaluator_->is_network()) {  // Its priors may show it has diverged.
    evaluations = evaluate_checked(*evaluator_, game_->spec(), positions, seeds);
  } else {
    evaluations.values.resize(asking.size());
    evaluator_->evaluate_values(positions, seeds, evaluations.values);
    check_finite(evaluations);
  }
  const int actions = options_.uses_priors ? game_->spec().actions : 0;
  for (int row = 0; row < std::ssize(asking); ++row) {
    const int tree = asking[row];
    values[tree] = evaluations.values[row];
    statistics_.set_evaluation(leaves[tree], values[tree]);
    trees_[tree].cost.network_calls += evaluator_->is_network() ? 1 : 0;
    set_priors(leaves[tree], std::span(evaluations.priors).subspan(row * actions, actions));
  }
  return values;
}

void SearchTrees::set_priors(NodeId node, std::span<const float> by_action) {
  const std::span<float> priors = statistics_.priors(node);
  if (!options_.uses_priors) {
    std::ranges::fill(priors, 1.0F / priors.size());
    return;
  }
  EdgeId edge = forest_.node(node).first_edge;
  for (float& prior : priors) prior = by_action[forest_.edge(edge++).action];
}

}  // namespace mctsnet::detail
