#include "mctsnet/features.h"

#include <cmath>

namespace mctsnet::detail {
namespace {

constexpr int kVisitFeatures = 4;
static_assert(kVisitFeatures + 2 == Shapes::statistics());

/// Win, draw, loss and chance.
constexpr int kOutcomeKinds = 4;

void append_one_hot(int hot, int size, std::vector<float>& out) {
  for (int index = 0; index < size; ++index) out.push_back(index == hot ? 1 : 0);
}

}  // namespace

void EdgeFeatures::add(const EdgeFacts& edge) {
  const int players = shapes_.players;
  append_from_viewpoint(edge.rewards, edge.parent_viewpoint, players, transitions_);
  append_one_hot((edge.child_viewpoint - edge.parent_viewpoint + players) % players, players,
                 transitions_);
  transitions_.push_back(edge.ends_game ? 1 : 0);
  append_one_hot(edge.action, shapes_.actions, transitions_);

  // All are bounded, so that a search far longer than any in training sees nothing new.
  const auto parent = static_cast<float>(edge.parent_visits);
  const auto child = static_cast<float>(edge.child_visits);
  visits_.insert(visits_.end(), {1 / child, child / (child + 4), 2 / parent, child / parent});
}

Edges EdgeFeatures::to_edges(const Tensor& log_prior) const {
  const std::int64_t count = log_prior.size(0);
  const Tensor column = log_prior.unsqueeze(1);
  const Tensor visits = float_tensor(visits_, {count, kVisitFeatures}, log_prior.options());
  return {
      .transition = float_tensor(transitions_, {count, shapes_.transition()}, log_prior.options()),
      .statistics = torch::cat({visits, column.exp(), (0.2 * column).tanh()}, 1)};
}

int outcome_size(const GameSpec& spec) { return kOutcomeKinds + spec.players; }

void OutcomeFeatures::add(const PlayerValues& rewards, int viewpoint, bool is_chance) {
  const float own = rewards[viewpoint];
  append_one_hot(is_chance ? 3 : own > 0 ? 0 : own == 0 ? 1 : 2, kOutcomeKinds, features_);
  append_from_viewpoint((1 / spec_->max_return) * rewards, viewpoint, spec_->players, features_);
}

Tensor OutcomeFeatures::embed(MctsNet& net) const {
  const int size = outcome_size(*spec_);
  return net.outcome(float_tensor(features_, {std::ssize(features_) / size, size}, net.options()))
      .tanh();
}

Tensor usable_log_prior(const TowerOutput& tower) {
  return tower.log_prior.masked_fill(tower.legal.logical_not(), 0);
}

}  // namespace mctsnet::detail
