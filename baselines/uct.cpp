#include "baselines/uct.h"

#include <cmath>
#include <utility>

namespace mctsnet {
namespace {

class UpperConfidenceBound final : public SelectionRule {
 public:
  explicit UpperConfidenceBound(double exploration) : exploration_(exploration) {}

  bool uses_priors() const override { return false; }

  void score(const SearchStatistics& statistics, NodeId node, const ValueRange& /*range*/,
             std::span<float> scores) const override {
    const Node& parent = statistics.forest().node(node);
    const float log_visits = std::log(static_cast<float>(parent.visits));
    EdgeId edge = parent.first_edge;
    for (float& score : scores) {
      const int visits = statistics.forest().edge_visits(edge);
      score = visits == 0 ? std::numeric_limits<float>::infinity()
                          : statistics.move_value(edge, parent.mover) +
                                (exploration_ * std::sqrt(log_visits / visits));
      ++edge;
    }
  }

 private:
  float exploration_;
};

}  // namespace

std::unique_ptr<Agent> make_uct(GamePtr game, EvaluatorPtr evaluator, const UctSettings& settings) {
  return make_tree_search(std::move(game), std::move(evaluator),
                          std::make_unique<UpperConfidenceBound>(settings.exploration),
                          settings.search);
}

}  // namespace mctsnet
