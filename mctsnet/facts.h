// What the networks are told about the tree, besides the memories. The batched search, the packed
// one and the reference share these definitions.
#pragma once

#include "games/search_graph.h"
#include "mctsnet/shapes.h"

namespace mctsnet::detail {

struct EdgeFacts {
  /// Negative for an outcome of chance.
  Action action = 0;
  PlayerValues rewards{};
  int parent_viewpoint = 0;
  int child_viewpoint = 0;
  bool ends_game = false;
  int parent_visits = 0;
  int edge_visits = 0;
};

/// An edge to a proven node is told as the end of the game, with that result as its reward.
EdgeFacts edge_facts(const SearchGraph& graph, Step step);
/// Of a path's step `level`, as it is backed up. In a puzzle a loop too is told as an end.
EdgeFacts edge_facts(const SearchGraph& graph, const Path& path, int level);

/// The node's edges that a simulation has taken, but for `left_out`.
std::vector<Step> taken_steps(const Forest& forest, NodeId node, EdgeId left_out = kNone);

/// Where a turn stands in its search: parts.h's RootContext, on the host.
struct ContextFacts {
  NodeId root = kNone;
  NodeId line = kNone;
  float line_share = 1;
  float depth = 0;
  float simulations = 0;
  float budget_left = 0;
};

enum class Standpoint { kOnPath, kAsRoot };

/// `turn` is on the last path of its tree.
ContextFacts context_facts(const SearchGraph& graph, NodeId turn, Standpoint standpoint);

/// An edge's statistics are these, its prior, and tanh(kLogPriorScale * its log prior).
inline constexpr int kVisitFeatures = 4;
inline constexpr int kTwoOverParentVisits = 2;
inline constexpr float kLogPriorScale = 0.2F;
static_assert(kVisitFeatures + 2 == Shapes::statistics_size());

/// Writes Shapes::transition_size numbers.
void write_transition(const EdgeFacts& edge, const Shapes& shapes, float* features);
void write_visits(const EdgeFacts& edge, float* features);

int outcome_size(const GameSpec& spec);
/// Writes `outcome_size` numbers, for a node in which nobody is to move and which the last descent
/// made.
void write_outcome(const Forest& forest, NodeId node, float* features);

}  // namespace mctsnet::detail
