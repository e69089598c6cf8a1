// Nodes as they stood at some moment, noted on the host and turned into one batch later.
#pragma once

#include <cstdint>
#include <vector>

#include "mctsnet/features.h"
#include "mctsnet/tree_memory.h"

namespace mctsnet::detail {

/// What the networks know of a search.
struct SearchState {
  SearchState(const MctsNet& net, const SearchGraph& searched, History history)
      : graph(searched),
        memory(net.shapes.memory.size(), net.options(), history),
        log_priors(net.shapes.actions, net.options(), history) {}

  void write(std::span<const NodeId> turns, const Embedded& embedded) {
    memory.write(turns, embedded.memory);
    log_priors.write(turns, embedded.log_prior);
  }

  const SearchGraph& graph;
  TreeMemory memory;  // [H] a node
  /// [A] a node: the tower's log prior, 0 where illegal or where nobody is to move.
  TreeMemory log_priors;
};

/// New nodes in which nobody is to move. They get their rows at once, and their vectors together.
class NewOutcomes {
 public:
  NewOutcomes(MctsNet& net, SearchState& state)
      : net_(net), state_(state), features_(state.graph.spec()) {}

  void add_last_nodes();
  void embed();

 private:
  MctsNet& net_;
  SearchState& state_;
  OutcomeFeatures features_;
  std::vector<std::int64_t> memory_rows_;
  std::vector<std::int64_t> prior_rows_;
};

class Snapshots {
 public:
  Snapshots(const MctsNet& net, Standpoint standpoint)
      : shapes_(net.shapes),
        standpoint_(standpoint),
        has_context_(net.reads_context()),
        has_first_memory_(net.simulation_policy->ranks_frontier()),
        edges_(net.shapes) {}

  int size() const { return static_cast<int>(memory_rows_.size()); }

  void add(const SearchState& state, NodeId turn);

  /// The memory must still hold the rows that it held at each `add`.
  Neighbourhood gather(const SearchState& state) const;

 private:
  Shapes shapes_;
  Standpoint standpoint_;
  bool has_context_;
  bool has_first_memory_;
  std::vector<std::int64_t> first_rows_;
  std::vector<std::int64_t> memory_rows_;
  std::vector<std::int64_t> prior_rows_;
  /// [K, A], negative where illegal.
  std::vector<float> visits_;
  std::vector<std::int64_t> child_rows_;
  std::vector<std::int64_t> child_parents_;
  std::vector<std::int64_t> child_slots_;
  EdgeFeatures edges_;
  std::vector<ContextFacts> contexts_;
  std::vector<std::int64_t> context_rows_;
};

}  // namespace mctsnet::detail
