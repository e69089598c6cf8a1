#include "baselines/tree_search.h"

#include <numeric>
#include <random>
#include <utility>

#include "baselines/classic_search.h"
#include "baselines/root_decision.h"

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

Proving proving_of(const TreeSearchSettings& settings) {
  if (settings.follows_proofs) return Proving::kLines;
  return settings.proves_outcomes ? Proving::kValues : Proving::kOff;
}

class TreeSearch final : public detail::ClassicSearch {
 public:
  TreeSearch(GamePtr game, EvaluatorPtr evaluator, std::unique_ptr<const SelectionRule> rule,
             const TreeSearchSettings& settings)
      : ClassicSearch(
            game, std::move(evaluator),
            {.graph = {settings.reuse_subtree, settings.transpositions, proving_of(settings)},
             .uses_priors = rule->uses_priors()}),
        rule_(std::move(rule)),
        settings_(settings) {
    if (settings.move_rule == MoveRule::kMinimax) {
      minimax_.emplace(std::move(game), nullptr, MinimaxSettings{.depth = settings.minimax_depth});
    }
  }

  void plant(const Turns& turns) override {
    ClassicSearch::plant(turns);
    for (int tree = 0; settings_.noise_weight > 0 && tree < turns.size(); ++tree) {
      add_noise(root_priors(tree), own(tree).rng);
    }
  }

 private:
  Decision answer(int tree) override {
    Rng rng = own(tree).rng;  // A copy, so that asking early leaves the search as it is.
    return detail::decide_at_root(spec(), statistics(), root(tree), settings_,
                                  minimax_ ? &*minimax_ : nullptr, rng);
  }

  int select(int tree, NodeId turn) override {
    const std::span<float> scores = std::span(scores_).first(forest().node(turn).edge_count);
    rule_->score(statistics(), turn, own(tree).range, scores);
    if (graph().can_close_edges()) close_edges(turn, scores);
    return draw_greatest(scores, own(tree).rng);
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
  std::optional<Minimax> minimax_;
  std::array<float, kMaxActions> scores_{};
};

}  // namespace

std::unique_ptr<Agent> make_tree_search(GamePtr game, EvaluatorPtr evaluator,
                                        std::unique_ptr<const SelectionRule> rule,
                                        const TreeSearchSettings& settings) {
  return make_search_agent(std::make_unique<TreeSearch>(std::move(game), std::move(evaluator),
                                                        std::move(rule), settings),
                           settings.budget);
}

}  // namespace mctsnet
