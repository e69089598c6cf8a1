// What Monte Carlo tree search knows of a graph: a prior on each edge, and for each node the sum of
// the returns seen from it. An edge's Q is its reward and its child's mean, whichever way the
// child's visits came.
#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "games/search_graph.h"

namespace mctsnet {

/// The least and the greatest move value seen in one tree.
struct ValueRange {
  float least = std::numeric_limits<float>::infinity();
  float greatest = -std::numeric_limits<float>::infinity();

  void include(float value) {
    least = std::min(least, value);
    greatest = std::max(greatest, value);
  }

  /// To [0, 1]. Until two values differ there is nothing to tell apart, and all are 0.5.
  float scale(float value) const {
    return greatest > least ? std::clamp((value - least) / (greatest - least), 0.0F, 1.0F) : 0.5F;
  }
};

class SearchStatistics {
 public:
  explicit SearchStatistics(const SearchGraph& graph)
      : forest_(&graph.forest()), proofs_(&graph.proofs()), spec_(&graph.spec()) {}

  const Forest& forest() const { return *forest_; }
  const Proofs& proofs() const { return *proofs_; }

  float prior(EdgeId edge) const { return priors_[edge]; }
  /// The priors of a node's edges, in their order.
  std::span<float> priors(NodeId node);

  /// What the evaluator said of a turn, for its mover.
  float evaluation_for_mover(NodeId node) const { return sums_[node].evaluation_for_mover; }
  void set_evaluation(NodeId node, const PlayerValues& values) {
    sums_[node].evaluation_for_mover = values[forest_->node(node).mover];
  }

  /// The node's exact values if proven, otherwise the mean of the returns from it onwards.
  float value(NodeId node, int player) const {
    return proofs_->is_proven(node)
               ? proofs_->values(node)[player]
               : static_cast<float>(sums_[node].total[player] / sums_[node].count);
  }
  PlayerValues values(NodeId node) const;
  /// Of those returns, for the turn's mover.
  double variance(NodeId turn) const;
  /// False for a chance node that no simulation has come back through yet.
  bool has_value(NodeId node) const { return sums_[node].count > 0; }
  /// Q: the reward and the value that a visited edge leads to.
  float move_value(EdgeId edge, int player) const {
    return forest_->rewards(edge)[player] +
           (spec_->discount * value(forest_->edge(edge).child, player));
  }

  /// A turn's edges side by side, so that a rule scores them all in a few instructions.
  struct Moves {
    const float* priors;
    const float* visits;
    /// Q for the mover; 0 where never visited.
    const float* values;
  };
  Moves moves(NodeId turn) const {
    const EdgeId first = forest_->node(turn).first_edge;
    return {&priors_[first], &edge_visits_[first], &edge_values_[first]};
  }

  void clear();
  /// Makes room for the nodes that the forest has gained.
  void grow();

  /// Adds `values`, the returns from the leaf onwards, to each node of the path, with the rewards
  /// on the way.
  void back_up(const Path& path, PlayerValues values, ValueRange& range);

  /// Brings the turn's `moves` up to date, after a proof or a visit to a child by another edge.
  void refresh_moves(NodeId turn);

  /// Widens `range` to every move value under `root`, for a tree that is searched again.
  void widen_by_subtree(NodeId root, ValueRange& range) const;

 private:
  struct Sums {
    /// In floats, a million returns of 0.1 would average to 0.101.
    std::array<double, kMaxPlayers> total{};
    double squares_for_viewpoint = 0;
    int count = 0;
    float evaluation_for_mover = 0;
  };

  void add(NodeId node, const PlayerValues& values);

  const Forest* forest_;
  const Proofs* proofs_;
  const GameSpec* spec_;
  std::vector<float> priors_;
  std::vector<float> edge_visits_;
  std::vector<float> edge_values_;
  std::vector<Sums> sums_;
};

}  // namespace mctsnet
