#include "mctsnet/snapshots.h"

#include "mctsnet/tally.h"

namespace mctsnet::detail {

void NewOutcomes::add_last_nodes() {
  const Forest& forest = state_.graph.forest();
  for (NodeId id = state_.graph.first_new(); id < forest.size(); ++id) {
    if (forest.node(id).is_turn()) continue;
    features_.add(forest, id);
    memory_rows_.push_back(state_.memory.renew(id));
    prior_rows_.push_back(state_.log_priors.renew(id));
  }
}

void NewOutcomes::embed() {
  if (memory_rows_.empty()) return;
  state_.memory.write_rows(memory_rows_, features_.embed(net_));
  state_.log_priors.write_rows(
      prior_rows_, torch::zeros({std::ssize(prior_rows_), net_.shapes.actions}, net_.options()));
}

void Snapshots::add(const SearchState& state, NodeId turn) {
  const Forest& forest = state.graph.forest();
  const std::int64_t index = size();
  memory_rows_.push_back(state.memory.row(turn));
  if (has_first_memory_) first_rows_.push_back(state.memory.first_row(turn));
  prior_rows_.push_back(state.log_priors.row(turn));
  visits_.resize(visits_.size() + shapes_.actions, -1);

  const auto& node = forest.node(turn);
  for (EdgeId id = node.first_edge; id < node.end_edge(); ++id) {
    const Edge& edge = forest.edge(id);
    const std::int64_t slot = (index * shapes_.actions) + edge.action;
    visits_[slot] = static_cast<float>(forest.edge_visits(id));
    if (edge.visits == 0) continue;
    child_rows_.push_back(state.memory.row(edge.child));
    child_parents_.push_back(index);
    child_slots_.push_back(slot);
    edges_.add(edge_facts(state.graph, {turn, id}));
  }

  if (!has_context_) return;
  const ContextFacts& context =
      contexts_.emplace_back(context_facts(state.graph, turn, standpoint_));
  context_rows_.insert(context_rows_.end(),
                       {state.memory.row(context.root), state.memory.row(context.line)});
}

Neighbourhood Snapshots::gather(const SearchState& state) const {
  const Tensor log_prior = state.log_priors.read_rows(prior_rows_);
  const torch::TensorOptions options = log_prior.options();
  const Tensor visits = float_tensor(visits_, {size(), shapes_.actions}, options);
  const Tensor slots = index_tensor(child_slots_, options);
  Neighbourhood nodes{.memory = state.memory.read_rows(memory_rows_),
                      .legal = visits >= 0,
                      .log_prior = log_prior,
                      .visits = visits.relu(),
                      .child_memory = state.memory.read_rows(child_rows_),
                      .child_parent = index_tensor(child_parents_, options),
                      .child_slot = slots,
                      .edges = edges_.to_edges(log_prior.flatten().index_select(0, slots))};
  name_tally(shapes_, nodes);
  if (has_first_memory_) nodes.first_memory = state.memory.read_rows(first_rows_);
  if (has_context_) nodes.context = context_of(contexts_, state.memory.read_rows(context_rows_));
  return nodes;
}

}  // namespace mctsnet::detail
