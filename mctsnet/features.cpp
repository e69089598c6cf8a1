#include "mctsnet/features.h"

namespace mctsnet::detail {
namespace {

float* room_for(int count, std::vector<float>& features) {
  features.resize(features.size() + count);
  return &features[features.size() - count];
}

}  // namespace

void EdgeFeatures::add(const EdgeFacts& edge) {
  write_transition(edge, shapes_, room_for(shapes_.transition_size(), transitions_));
  write_visits(edge, room_for(kVisitFeatures, visits_));
}

Edges EdgeFeatures::to_edges(const Tensor& log_prior) const {
  const std::int64_t count = log_prior.size(0);
  const Tensor column = log_prior.unsqueeze(1);
  const Tensor visits = float_tensor(visits_, {count, kVisitFeatures}, log_prior.options());
  return {.transition =
              float_tensor(transitions_, {count, shapes_.transition_size()}, log_prior.options()),
          .statistics = torch::cat({visits, column.exp(), (kLogPriorScale * column).tanh()}, 1)};
}

void OutcomeFeatures::add(const Forest& forest, NodeId node) {
  write_outcome(forest, node, room_for(outcome_size(*spec_), features_));
}

Tensor OutcomeFeatures::embed(MctsNet& net) const {
  const int size = outcome_size(*spec_);
  return net.outcome(float_tensor(features_, {std::ssize(features_) / size, size}, net.options()))
      .tanh();
}

RootContext context_of(std::span<const ContextFacts> facts, const Tensor& rows) {
  std::vector<float> numbers;
  for (const ContextFacts& own : facts)
    numbers.insert(numbers.end(), {own.line_share, own.depth, own.simulations, own.budget_left});
  const auto columns = float_tensor(numbers, {std::ssize(facts), 4}, rows.options()).chunk(4, 1);
  const auto memories = rows.unflatten(0, {std::ssize(facts), 2}).unbind(1);
  return {memories[0], memories[1], columns[0], columns[1], columns[2], columns[3]};
}

}  // namespace mctsnet::detail
