// MCTSnet's search over B trees in step: one call of the tower a simulation, and one of the backup
// for each level of the deepest path. reference_search.h is the same algorithm for one tree.
//
// In a tree, π is evaluated without gradients for the nodes that a simulation changed, so a descent
// touches no tensor. In a graph, or if π reads the root's context, any simulation may change any
// node's π, so it is evaluated for each level on the way down. What π and ρ saw is noted as the
// search goes, and for training both are run once more at the end, over all of it in one batch.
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
  BatchedSearch(MctsNet& net, const Game& model, History history,
                const GraphSettings& settings = {});

  void plant(const Turns& turns) override;
  void simulate(PathChooser& chooser) override;
  TurnAnswers answer(std::span<const NodeId> turns) override;
  std::vector<double> log_policy(NodeId turn) override;
  std::vector<float> memory(NodeId node) const override;

  /// The whole search since `plant`.
  Trace trace(bool detach_policy_inputs);

  SearchGraph& graph() override { return state_.graph; }

 private:
  /// π's draws since `plant`.
  struct Draws {
    detail::Snapshots nodes;
    std::vector<std::int64_t> ids;
    std::vector<std::int64_t> actions;
    /// simulation * B + tree
    std::vector<std::int64_t> paths;
    /// draw * A + action, for the legal moves that were not open.
    std::vector<std::int64_t> closed_slots;
  };

  bool records_gradients() const {
    return history_ == History::kKeep && torch::GradMode::is_enabled();
  }
  bool keeps_policy() const {
    return !state_.graph.settings().transpositions && !net_.reads_context();
  }
  void descend(PathChooser& chooser);
  void note_draw(NodeId turn, int choice);
  void embed();
  std::vector<NodeId> back_up();
  Edges edges_of(std::span<const Step> steps, std::span<const detail::EdgeFacts> facts) const;
  Siblings siblings_of(std::span<const Step> steps) const;
  void refresh_policy(std::span<const NodeId> nodes);
  void note_roots();
  Answers read_out(const detail::Snapshots& snapshots, std::size_t trees);
  Decisions decisions(bool detach_policy_inputs);
  TracedNodes traced_nodes();

  MctsNet& net_;
  const Game& model_;
  History history_;
  detail::SearchState state_;
  /// For each edge of a turn, π's log-probability as it stands.
  std::vector<double> edge_log_policy_;

  int simulations_ = 0;
  detail::Snapshots root_history_;
  Draws draws_;
};

/// For a traced search: how its graph is grown, and what each tree may have after `done`
/// simulations.
GraphSettings graph_settings_of(const TraceSettings& settings);
void allow_traced(SearchGraph& graph, const TraceSettings& settings, int done);

}  // namespace mctsnet
