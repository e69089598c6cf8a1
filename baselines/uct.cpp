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
    const float log_visits = std::log(static_cast<float>(statistics.forest().node(node).visits));
    const float exploration = exploration_;
    const auto [priors, visits, values] = statistics.moves(node);
    for (std::size_t move = 0; move < scores.size(); ++move) {
      const float bound = values[move] + (exploration * std::sqrt(log_visits / visits[move]));
      scores[move] = visits[move] == 0 ? std::numeric_limits<float>::infinity() : bound;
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
