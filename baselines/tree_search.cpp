#include "baselines/tree_search.h"

#include <numeric>
#include <random>
#include <utility>

#include "baselines/root_decision.h"
#include "baselines/search_trees.h"
#include "core/interrupt.h"

namespace mctsnet {
namespace {

/// The index of one of the greatest scores, uniformly. Which is greatest cannot be predicted, so
/// neither loop branches on it.
int draw_greatest(std::span<const float> scores, Rng& rng) {
  float greatest = scores.front();
  for (const float score : scores) greatest = std::max(greatest, score);
  std::array<std::int16_t, kMaxActions> ties;
  int count = 0;
  for (int index = 0; index < std::ssize(scores); ++index) {
    ties[count] = static_cast<std::int16_t>(index);
    count += scores[index] == greatest ? 1 : 0;
  }
  return ties[count > 1 ? rng.below(count) : 0];
}

class TreeSearch final : public Agent {
 public:
  TreeSearch(GamePtr game, EvaluatorPtr evaluator, std::unique_ptr<const SelectionRule> rule,
             const TreeSearchSettings& settings)
      : rule_(std::move(rule)),
        settings_(settings),
        trees_(game, std::move(evaluator),
               {.reuse_subtree = settings.reuse_subtree,
                .proves_outcomes = settings.proves_outcomes,
                .uses_priors = rule_->uses_priors()}) {
    if (settings.move_rule == MoveRule::kMinimax) {
      minimax_.emplace(std::move(game), nullptr, MinimaxSettings{.depth = settings.minimax_depth});
    }
  }

 private:
  std::vector<Decision> choose(const Turns& turns) override {
    const Stopwatch watch;
    trees_.plant(turns);
    for (int tree = 0; settings_.noise_weight > 0 && tree < turns.size(); ++tree) {
      add_noise(trees_.root_priors(tree), trees_[tree].rng);
    }
    const std::function<Decision(int)> answer = [this](int tree) { return conclude(tree); };
    trees_.show(turns, 0, answer);
    for (int done = 0; settings_.budget.allows_more(done, watch, turns.size()); ++done) {
      stop_if_interrupted();
      trees_.simulate([this](int tree, NodeId node) { return select(trees_[tree], node); });
      trees_.show(turns, done + 1, answer);
    }

    std::vector<Decision> decisions;
    decisions.reserve(turns.size());
    for (int tree = 0; tree < turns.size(); ++tree) decisions.push_back(conclude(tree));
    return decisions;
  }

  Decision conclude(int tree) {
    Rng rng = trees_[tree].rng;  // A copy, so that asking early leaves the search as it is.
    Decision decision =
        detail::decide_at_root(trees_.spec(), trees_.statistics(), trees_.root(tree), settings_,
                               minimax_ ? &*minimax_ : nullptr, rng);
    decision.cost += trees_[tree].cost;
    return decision;
  }

  int select(detail::SearchTrees::Tree& tree, NodeId id) {
    const SearchStatistics& statistics = trees_.statistics();
    const Node& node = trees_.forest().node(id);
    const std::span<float> scores = std::span(scores_).first(node.edge_count);
    rule_->score(statistics, id, tree.range, scores);
    for (int index = 0; settings_.proves_outcomes && index < node.edge_count; ++index) {
      if (statistics.is_proven_loss(node.first_edge + index, node.mover)) {
        scores[index] = -std::numeric_limits<float>::infinity();
      }
    }
    return draw_greatest(scores, tree.rng);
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

  std::unique_ptr<const SelectionRule> rule_;
  TreeSearchSettings settings_;
  detail::SearchTrees trees_;
  std::optional<Minimax> minimax_;
  std::array<float, kMaxActions> scores_{};
};

}  // namespace

std::unique_ptr<Agent> make_tree_search(GamePtr game, EvaluatorPtr evaluator,
                                        std::unique_ptr<const SelectionRule> rule,
                                        const TreeSearchSettings& settings) {
  return std::make_unique<TreeSearch>(std::move(game), std::move(evaluator), std::move(rule),
                                      settings);
}

}  // namespace mctsnet
