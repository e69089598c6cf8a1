#include "mctsnet/lessons.h"

#include <cmath>

namespace mctsnet::detail {

void Lessons::meet(const Embedded& embedded) {
  const std::vector<NodeId>& turns = state_.graph.new_turns();
  const std::vector<float> log_priors = to_vector<float>(embedded.log_prior);
  const std::vector<PlayerValues> values =
      ValueCoding(forest_.model().spec())
          .values_by_seat(embedded.tower.value_logits, forest_.model(), forest_.states(turns));
  for (std::size_t row = 0; row < turns.size(); ++row)
    tutor_.meet(turns[row], std::span(log_priors).subspan(row * net_.shapes.actions), values[row]);
}

void Lessons::add_path(int tree) {
  const Path& path = forest_.path(tree);
  tutor_.back_up(path);
  for (const Step step : path.steps) add(step.parent);
  if (path.is_new || path.steps.empty()) add(path.leaf);
}

void Lessons::add(NodeId turn) {
  const Node& node = forest_.node(turn);
  if (!node.is_turn()) return;
  views_.add(state_, turn);
  const Tutor::Opinion opinion = tutor_.opinion(turn);
  const std::size_t row = policies_.size();
  policies_.resize(row + net_.shapes.actions);
  descents_.resize(row + net_.shapes.actions);
  for (int place = 0; place < node.edge_count; ++place) {
    const Action action = forest_.edge(node.first_edge + place).action;
    policies_[row + action] = static_cast<float>(std::exp(opinion.log_policy[place]));
    descents_[row + action] = static_cast<float>(std::exp(opinion.log_descent[place]));
  }
  append_from_viewpoint((1 / net_.shapes.max_return) * opinion.values, node.mover,
                        net_.shapes.players, values_);
}

TutorLosses Lessons::losses() const {
  const Neighbourhood seen = views_.gather(state_);
  const auto by_view = [&](const std::vector<float>& all) {
    return float_tensor(all, {views_.size(), std::ssize(all) / views_.size()}, net_.options());
  };
  const auto divergence = [&](const std::vector<float>& targets, const Tensor& logits) {
    const Tensor target = by_view(targets);
    return (target.xlogy(target) - (target * masked_log_softmax(logits, seen.legal))).sum(1).mean();
  };
  const ReadoutLogits answers = net_.readout->forward(seen);
  const Tensor values = ValueCoding(forest_.model().spec()).scaled_values(answers.value_logits);
  return {.policy = divergence(policies_, answers.policy_logits),
          .descent = divergence(descents_, net_.simulation_policy->forward(net_.for_policy(seen))),
          .value = (values - by_view(values_)).square().mean()};
}

}  // namespace mctsnet::detail
