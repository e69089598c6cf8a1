#include "mctsnet/snapshots.h"

namespace mctsnet::detail {

int SearchState::viewpoint(NodeId node) const {
  while (!forest.node(node).is_turn()) node = forest.node(node).parent;
  return forest.node(node).mover;
}

EdgeFacts SearchState::edge_facts(NodeId child) const {
  const auto& below = forest.node(child);
  const auto& above = forest.node(below.parent);
  return {.action = above.is_chance() ? kNone : forest.edge(below.edge).action,
          .rewards = below.rewards,
          .parent_viewpoint = viewpoint(below.parent),
          .child_viewpoint = viewpoint(child),
          .ends_game = below.is_over(),
          .parent_visits = above.visits,
          .child_visits = below.visits};
}

void Snapshots::add(const SearchState& state, NodeId turn) {
  const std::int64_t index = size();
  memory_rows_.push_back(state.memory.row(turn));
  prior_rows_.push_back(state.log_priors.row(turn));
  visits_.resize(visits_.size() + actions_, -1);

  const auto& node = state.forest.node(turn);
  for (EdgeId id = node.first_edge; id < node.end_edge(); ++id) {
    const Edge& edge = state.forest.edge(id);
    const std::int64_t slot = (index * actions_) + edge.action;
    visits_[slot] = static_cast<float>(state.forest.edge_visits(id));
    if (edge.child == kNone) continue;
    child_rows_.push_back(state.memory.row(edge.child));
    child_parents_.push_back(index);
    child_slots_.push_back(slot);
    edges_.add(state.edge_facts(edge.child));
  }
}

Neighbourhood Snapshots::gather(const SearchState& state) const {
  const Tensor log_prior = state.log_priors.read_rows(prior_rows_);
  const torch::TensorOptions options = log_prior.options();
  const Tensor visits = float_tensor(visits_, {size(), actions_}, options);
  const Tensor slots = index_tensor(child_slots_, options);
  return {.memory = state.memory.read_rows(memory_rows_),
          .legal = visits >= 0,
          .log_prior = log_prior,
          .visits = visits.relu(),
          .child_memory = state.memory.read_rows(child_rows_),
          .child_parent = index_tensor(child_parents_, options),
          .child_slot = slots,
          .edges = edges_.to_edges(log_prior.flatten().index_select(0, slots))};
}

}  // namespace mctsnet::detail
