#include "mctsnet/snapshots.h"

namespace mctsnet::detail {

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
    edges_.add(edge_facts(state.forest, edge.child));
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
