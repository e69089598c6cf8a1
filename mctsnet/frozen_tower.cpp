#include "mctsnet/frozen_tower.h"

namespace mctsnet::detail {
namespace {

void append_rows(const packed::Buffer& rows, std::vector<float>& all) {
  for (int row = 0; row < rows.rows(); ++row)
    all.insert(all.end(), rows.row(row).begin(), rows.row(row).end());
}

}  // namespace

Embedded FrozenTower::embed(const States& turns) {
  const Forest& forest = state_.graph.forest();
  const int actions = packed_.shapes().actions;
  packed_.tower().forward(forest.model(), turns, output_);
  append_rows(output_.summary, summaries_);
  std::vector<float> value_logits;
  append_rows(output_.value_logits, value_logits);
  value_logits_.insert(value_logits_.end(), value_logits.begin(), value_logits.end());
  std::vector<float> log_priors(static_cast<std::size_t>(turns.size()) * actions);
  for (int row = 0; const NodeId turn : state_.graph.new_turns()) {
    memory_rows_.push_back(state_.memory.renew(turn));
    prior_rows_.push_back(state_.log_priors.renew(turn));
    write_log_policy(output_.policy_logits[row], forest.actions(turn), &log_priors[row * actions]);
    ++row;
  }
  log_priors_.insert(log_priors_.end(), log_priors.begin(), log_priors.end());

  packed_.embed(output_, memories_);
  std::vector<float> memories;
  append_rows(memories_, memories);
  return {float_tensor(memories, {turns.size(), memories_.width()}, torch::kFloat),
          float_tensor(log_priors, {turns.size(), actions}, torch::kFloat),
          {.value_logits = float_tensor(value_logits, {turns.size(), output_.value_logits.width()},
                                        torch::kFloat)}};
}

void FrozenTower::replay(MctsNet& net) const {
  const auto by_turn = [&](const std::vector<float>& all) {
    return float_tensor(all, {std::ssize(all)}, net.options()).view({std::ssize(memory_rows_), -1});
  };
  state_.memory.write_rows(
      memory_rows_, net.embedding->forward(
                        {.summary = by_turn(summaries_), .value_logits = by_turn(value_logits_)}));
  state_.log_priors.write_rows(prior_rows_, by_turn(log_priors_));
}

}  // namespace mctsnet::detail
