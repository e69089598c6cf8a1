#include "baselines/tree_search.h"

#include <numeric>
#include <random>
#include <utility>

#include "baselines/evaluators.h"
#include "baselines/root_decision.h"
#include "core/interrupt.h"

namespace mctsnet {
namespace {

class TreeSearch final : public Agent {
 public:
  TreeSearch(GamePtr game, EvaluatorPtr evaluator, std::unique_ptr<const SelectionRule> rule,
             const TreeSearchSettings& settings)
      : game_(std::move(game)),
        evaluator_(std::move(evaluator)),
        rule_(std::move(rule)),
        settings_(settings),
        forest_(*game_),
        statistics_(*game_, forest_) {
    if (settings.move_rule == MoveRule::kMinimax) {
      minimax_.emplace(game_, nullptr, MinimaxSettings{.depth = settings.minimax_depth});
    }
  }

 private:
  struct Tree {
    Rng rng;
    ValueRange range;
    Cost cost;
  };

  std::vector<Decision> choose(const Turns& turns) override {
    const Stopwatch watch;
    const std::vector<NodeId> roots = plant(turns);
    int simulations = 0;
    for (; settings_.budget.allows_more(simulations, watch, turns.size()); ++simulations) {
      stop_if_interrupted();
      simulate(roots);
    }

    std::vector<Decision> decisions;
    for (int tree = 0; tree < turns.size(); ++tree) {
      decisions.push_back(detail::decide_at_root(game_->spec(), statistics_, roots[tree], settings_,
                                                 minimax_ ? &*minimax_ : nullptr,
                                                 trees_[tree].rng));
      decisions.back().cost += trees_[tree].cost;
      decisions.back().cost.simulations = simulations;
    }
    return decisions;
  }

  std::vector<NodeId> plant(const Turns& turns) {
    trees_.clear();
    for (const std::uint64_t seed : turns.seeds) trees_.push_back({.rng = Rng(seed)});
    if (!settings_.reuse_subtree) statistics_.clear();
    const NodeId first_new = settings_.reuse_subtree ? forest_.size() : 0;
    std::vector<NodeId> roots = forest_.plant(turns, settings_.reuse_subtree);

    const std::vector<PlayerValues> values = evaluate(roots, first_new);
    for (int tree = 0; tree < turns.size(); ++tree) {
      if (roots[tree] >= first_new) {
        statistics_.back_up(roots[tree], values[tree], trees_[tree].range);
      } else {
        statistics_.widen_by_subtree(roots[tree], trees_[tree].range);
      }
      if (settings_.noise_weight > 0) add_noise(statistics_.priors(roots[tree]), trees_[tree].rng);
    }
    return roots;
  }

  void simulate(std::span<const NodeId> roots) {
    const NodeId first_new = forest_.size();
    const std::vector<NodeId> leaves = forest_.descend(
        roots, [this](int tree, NodeId node) { return select(trees_[tree], node); });
    const std::vector<PlayerValues> values = evaluate(leaves, first_new);
    for (int tree = 0; tree < std::ssize(leaves); ++tree) {
      forest_.count_visit(leaves[tree]);
      statistics_.back_up(leaves[tree], values[tree], trees_[tree].range);
      if (settings_.solver) statistics_.prove_from(leaves[tree]);
    }
  }

  int select(Tree& tree, NodeId id) {
    const Node& node = forest_.node(id);
    if (node.is_chance()) return tree.rng.sample(chance_distribution(*game_, forest_.state(id)));
    if (statistics_.is_proven(id)) return kNone;

    scores_.resize(node.edge_count);
    rule_->score(statistics_, id, tree.range, scores_);
    int best = kNone;
    int ties = 0;
    for (int index = 0; index < node.edge_count; ++index) {
      if (settings_.solver && statistics_.is_proven_loss(node.first_edge + index, node.mover)) {
        continue;
      }
      if (best == kNone || scores_[index] > scores_[best]) {
        best = index;
        ties = 1;
      } else if (scores_[index] == scores_[best] && tree.rng.below(++ties) == 0) {
        best = index;
      }
    }
    return best;
  }

  /// The values of each tree's leaf: the evaluator's at a new turn, otherwise the exact ones.
  std::vector<PlayerValues> evaluate(std::span<const NodeId> leaves, NodeId first_new) {
    statistics_.grow();
    std::vector<PlayerValues> values(leaves.size());
    std::vector<int> asking;
    std::vector<std::uint64_t> seeds;
    States positions;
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

    const Evaluations evaluations = evaluate_checked(*evaluator_, game_->spec(), positions, seeds);
    const int actions = game_->spec().actions;
    for (int row = 0; row < std::ssize(asking); ++row) {
      const int tree = asking[row];
      values[tree] = evaluations.values[row];
      trees_[tree].cost.network_calls += evaluator_->is_network() ? 1 : 0;
      set_priors(leaves[tree], std::span(evaluations.priors).subspan(row * actions, actions));
    }
    return values;
  }

  void set_priors(NodeId node, std::span<const float> by_action) {
    const std::span<float> priors = statistics_.priors(node);
    if (!rule_->uses_priors()) {
      std::ranges::fill(priors, 1.0F / priors.size());
      return;
    }
    EdgeId edge = forest_.node(node).first_edge;
    for (float& prior : priors) prior = by_action[forest_.edge(edge++).action];
  }

  void add_noise(std::span<float> priors, Rng& rng) const {
    // Normalised gamma draws are a Dirichlet draw. The floor covers all of them underflowing.
    std::gamma_distribution<double> gamma(settings_.noise_concentration);
    std::vector<double> noise(priors.size());
    for (double& draw : noise) draw = std::max(gamma(rng), std::numeric_limits<double>::min());
    const double total = std::accumulate(noise.begin(), noise.end(), 0.0);
    for (std::size_t index = 0; index < priors.size(); ++index) {
      priors[index] += settings_.noise_weight * ((noise[index] / total) - priors[index]);
    }
  }

  GamePtr game_;
  EvaluatorPtr evaluator_;
  std::unique_ptr<const SelectionRule> rule_;
  TreeSearchSettings settings_;
  Forest forest_;
  SearchStatistics statistics_;
  std::optional<Minimax> minimax_;
  std::vector<Tree> trees_;
  std::vector<float> scores_;
};

}  // namespace

std::unique_ptr<Agent> make_tree_search(GamePtr game, EvaluatorPtr evaluator,
                                        std::unique_ptr<const SelectionRule> rule,
                                        const TreeSearchSettings& settings) {
  return std::make_unique<TreeSearch>(std::move(game), std::move(evaluator), std::move(rule),
                                      settings);
}

}  // namespace mctsnet
