#include "baselines/puct.h"

#include <cmath>
#include <utility>

namespace mctsnet {
namespace {

class PriorWeightedBound final : public SelectionRule {
 public:
  explicit PriorWeightedBound(const PuctSettings& settings) : settings_(settings) {}

  bool uses_priors() const override { return true; }

  void score(const SearchStatistics& statistics, NodeId node, const ValueRange& range,
             std::span<float> scores) const override {
    const auto scaled = [&](float value) {
      return settings_.scale_values ? range.scale(value) : value;
    };
    const Node& parent = statistics.forest().node(node);
    const float first_play =
        settings_.first_play_offset + (settings_.first_play == FirstPlay::kParentValue
                                           ? scaled(statistics.value(node, parent.mover))
                                           : 0);
    // A node's visits count its own evaluation, so they are already 1 + Σn.
    const float exploration =
        settings_.exploration * std::sqrt(parent.visits) * spread_factor(statistics, node);
    const auto [priors, visits, values] = statistics.moves(node);
    for (std::size_t move = 0; move < scores.size(); ++move) {
      const float value = scaled(values[move]);
      scores[move] = (visits[move] == 0 ? first_play : value) +
                     (exploration * priors[move] / (1 + visits[move]));
    }
  }

 private:
  /// 1 at the usual spread, which counts as two further returns.
  double spread_factor(const SearchStatistics& statistics, NodeId node) const {
    if (settings_.variance_scale == 0) return 1;
    const double usual = 0.4 * statistics.forest().model().spec().max_return;
    const int visits = statistics.forest().node(node).visits;
    const double spread =
        std::sqrt(((statistics.variance(node) * visits) + (2 * usual * usual)) / (visits + 1));
    return std::lerp(1.0, spread / usual, settings_.variance_scale);
  }

  PuctSettings settings_;
};

}  // namespace

std::unique_ptr<Agent> make_puct(GamePtr game, EvaluatorPtr evaluator,
                                 const PuctSettings& settings) {
  return make_tree_search(std::move(game), std::move(evaluator),
                          std::make_unique<PriorWeightedBound>(settings), settings.search);
}

}  // namespace mctsnet
