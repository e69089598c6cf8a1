// What the networks are told about the tree, besides the memories. The batched search and the
// reference share these definitions and nothing else.
//
// Each node has a viewpoint: its mover or, where nobody is to move, whoever moved last.
#pragma once

#include <vector>

#include "mctsnet/network.h"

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

/// Collects edges on the host, to become tensors in one piece.
class EdgeFeatures {
 public:
  explicit EdgeFeatures(const Shapes& shapes) : shapes_(shapes) {}

  void add(const EdgeFacts& edge);
  /// `log_prior` is [E]: that of each edge's action.
  Edges to_edges(const Tensor& log_prior) const;

 private:
  Shapes shapes_;
  std::vector<float> transitions_;
  std::vector<float> visits_;
};

int outcome_size(const GameSpec& spec);

/// Collects nodes in which nobody is to move.
class OutcomeFeatures {
 public:
  explicit OutcomeFeatures(const GameSpec& spec) : spec_(&spec) {}

  void add(const PlayerValues& rewards, int viewpoint, bool is_chance);
  /// To [N, H].
  Tensor embed(MctsNet& net) const;

 private:
  const GameSpec* spec_;
  std::vector<float> features_;
};

/// The tower's log prior with 0 for illegal actions, which is safe to compute with.
Tensor usable_log_prior(const TowerOutput& tower);

}  // namespace mctsnet::detail
