// What the networks are told about the tree, besides the memories. The batched search, the packed
// one and the reference share these definitions.
//
// Each node has a viewpoint: its mover or, where nobody is to move, whoever moved last.
#pragma once

#include "games/forest.h"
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
  int child_visits = 0;
};

int viewpoint(const Forest& forest, NodeId node);
/// Of the edge that leads to `child`.
EdgeFacts edge_facts(const Forest& forest, NodeId child);

/// An edge's statistics are these, its prior, and tanh(kLogPriorScale * its log prior).
inline constexpr int kVisitFeatures = 4;
inline constexpr int kTwoOverParentVisits = 2;
inline constexpr float kLogPriorScale = 0.2F;
static_assert(kVisitFeatures + 2 == Shapes::statistics_size());

/// Writes Shapes::transition_size numbers.
void write_transition(const EdgeFacts& edge, const Shapes& shapes, float* features);
void write_visits(const EdgeFacts& edge, float* features);

int outcome_size(const GameSpec& spec);
/// Writes `outcome_size` numbers, for a node in which nobody is to move.
void write_outcome(const GameSpec& spec, const PlayerValues& rewards, int viewpoint, bool is_chance,
                   float* features);

}  // namespace mctsnet::detail
