// What Monte Carlo tree search knows of each node of a Forest: a prior on each edge, the sum of
// the returns seen and, with the solver on, the exact value once it is proven.
#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "games/forest.h"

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
  SearchStatistics(const Game& model, const Forest& forest) : model_(&model), forest_(&forest) {}

  const Forest& forest() const { return *forest_; }

  float prior(EdgeId edge) const { return priors_[edge]; }
  /// The priors of a node's edges, in their order.
  std::span<float> priors(NodeId node);

  /// What the evaluator said of a turn, for its mover.
  float evaluation_for_mover(NodeId node) const { return tallies_[node].evaluation_for_mover; }
  void set_evaluation(NodeId node, const PlayerValues& values) {
    tallies_[node].evaluation_for_mover = values[forest_->node(node).mover];
  }

  /// The node's exact values if proven, otherwise the mean of the returns from it onwards.
  float value(NodeId node, int player) const {
    const Tally& tally = tallies_[node];
    return tally.is_proven ? tally.proven[player]
                           : static_cast<float>(tally.total[player] / forest_->node(node).visits);
  }
  /// Q: the reward and the value that a visited edge leads to.
  float move_value(EdgeId edge, int player) const {
    const NodeId child = forest_->edge(edge).child;
    return forest_->node(child).rewards[player] + (discount_ * value(child, player));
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

  bool is_proven(NodeId node) const { return node != kNone && tallies_[node].is_proven; }
  const PlayerValues& proven_values(NodeId node) const { return tallies_[node].proven; }
  /// Whether the edge is proven to give `player` the least that the game can.
  bool is_proven_loss(EdgeId edge, int player) const {
    return is_proven(forest_->edge(edge).child) && move_value(edge, player) <= -max_return_;
  }

  void clear();
  /// Makes room for the nodes that the forest has gained.
  void grow();

  /// Adds `values`, the returns from `leaf` onwards, to it and all above it, each with the rewards
  /// on the way. The forest must have counted the visit.
  void back_up(NodeId leaf, PlayerValues values, ValueRange& range);

  /// Widens `range` to every move value under `root`, for a tree that is searched again.
  void widen_by_subtree(NodeId root, ValueRange& range) const;

  /// Proves `leaf` if the game is over there, and then as many above it as follow.
  void prove_from(NodeId leaf);

 private:
  struct Tally {
    /// In floats, a million returns of 0.1 would average to 0.101.
    std::array<double, kMaxPlayers> total{};
    PlayerValues proven{};
    float evaluation_for_mover = 0;
    bool is_proven = false;
  };

  std::optional<PlayerValues> deduce(NodeId node) const;
  /// Brings `moves` up to date for the edge above `node`. Returns its Q, if a player chose it.
  std::optional<float> refresh_move(const Node& node);

  const Game* model_;
  const Forest* forest_;
  float max_return_ = model_->spec().max_return;
  float discount_ = model_->spec().discount;
  std::vector<float> priors_;
  std::vector<float> edge_visits_;
  std::vector<float> edge_values_;
  std::vector<Tally> tallies_;
};

}  // namespace mctsnet
