// MCTSnet's search over B trees in step: one call of the tower a simulation, and one of the backup
// for each level of the deepest path. reference_search.h is the same algorithm for one tree.
//
// π is evaluated without gradients for the nodes that a simulation changed, so a descent touches
// no tensor. What π and ρ saw is noted as the search goes, and for training both are run once
// more at the end, over all of it in one batch.
#pragma once

#include <span>
#include <vector>

#include "mctsnet/learned_search.h"
#include "mctsnet/snapshots.h"
#include "mctsnet/trace.h"

namespace mctsnet {

class BatchedSearch final : public LearnedSearch {
 public:
  /// `model` is what the search plans in. History::kKeep is needed for `trace` and for gradients.
  BatchedSearch(MctsNet& net, const Game& model, History history);

  void plant(const Turns& turns, bool reuse = false) override;
  void simulate(PathChooser& chooser) override;
  TurnAnswers answer(std::span<const NodeId> turns) override;
  std::vector<double> log_policy(NodeId turn) override;
  std::vector<float> memory(NodeId node) const override;

  /// The whole search since `plant`.
  Trace trace(bool detach_policy_inputs);

  const Forest& forest() const override { return state_.forest; }
  const std::vector<NodeId>& roots() const override { return roots_; }
  const std::vector<int>& network_calls() const override { return network_calls_; }

 private:
  /// π's draws since `plant`.
  struct Draws {
    detail::Snapshots nodes;
    std::vector<std::int64_t> actions;
    /// simulation * B + tree
    std::vector<std::int64_t> paths;
  };

  bool records_gradients() const {
    return history_ == History::kKeep && torch::GradMode::is_enabled();
  }
  std::vector<NodeId> descend(PathChooser& chooser);
  void embed(NodeId first_new, std::span<const NodeId> leaves);
  std::vector<NodeId> back_up(std::vector<NodeId> leaves);
  /// Those that lead to `children`.
  Edges edges_to(std::span<const NodeId> children) const;
  Siblings siblings_of(std::span<const NodeId> children) const;
  void refresh_policy(std::span<const NodeId> nodes);
  void note_roots(detail::Snapshots& snapshots) const;
  Answers read_out(const detail::Snapshots& snapshots, std::size_t trees);

  MctsNet& net_;
  const Game& model_;
  History history_;
  detail::SearchState state_;
  /// For each edge of a turn, π's log-probability as it stands.
  std::vector<double> edge_log_policy_;

  std::vector<NodeId> roots_;
  std::vector<int> network_calls_;
  int simulations_ = 0;
  detail::Snapshots root_history_;
  Draws draws_;
};

}  // namespace mctsnet
