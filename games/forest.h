// The shape of many search trees, as flat arrays. Classic and learned search share it, and keep
// what they know of each node in arrays of their own, indexed alike.
#pragma once

#include <functional>
#include <span>
#include <unordered_map>
#include <vector>

#include "games/agent.h"
#include "games/game.h"

namespace mctsnet {

using NodeId = int;
using EdgeId = int;
inline constexpr int kNone = -1;

struct Node {
  /// kNone at a root.
  NodeId parent = kNone;
  /// The edge from the parent.
  EdgeId edge = kNone;
  /// One edge for each legal action or outcome, ascending. None once the game is over.
  EdgeId first_edge = 0;
  int edge_count = 0;
  /// A player, or kChance. Meaningless once the game is over.
  int mover = 0;
  /// Simulations that came through here; a root's own evaluation counts as one.
  int visits = 0;
  /// Of the move that led here.
  PlayerValues rewards{};

  bool is_over() const { return edge_count == 0; }
  bool is_chance() const { return !is_over() && mover == kChance; }
  bool is_turn() const { return !is_over() && mover != kChance; }
  EdgeId end_edge() const { return first_edge + edge_count; }
};

struct Edge {
  Action action = 0;
  /// kNone until some simulation takes this edge.
  NodeId child = kNone;
};

class Forest {
 public:
  /// Which of a node's edges, counted from 0, a simulation of `tree` takes; or kNone to stop there.
  using EdgeChoice = std::function<int(int tree, NodeId node)>;

  explicit Forest(const Game& model) : model_(&model) {}

  int size() const { return static_cast<int>(nodes_.size()); }
  int edge_count() const { return static_cast<int>(edges_.size()); }
  const Node& node(NodeId node) const { return nodes_[node]; }
  const Edge& edge(EdgeId edge) const { return edges_[edge]; }
  StateView state(NodeId node) const { return states_[node]; }
  States states(std::span<const NodeId> nodes) const;
  /// Those of a node's edges.
  ActionList actions(NodeId node) const;
  int edge_visits(EdgeId edge) const {
    return edges_[edge].child == kNone ? 0 : nodes_[edges_[edge].child].visits;
  }

  /// Edges from its root.
  int depth(NodeId node) const {
    int depth = 0;
    for (; nodes_[node].parent != kNone; node = nodes_[node].parent) ++depth;
    return depth;
  }

  /// A new root, with one visit.
  NodeId add_root(StateView state);

  /// A root for each turn. With `reuse`, a position that lies under its game's previous root
  /// keeps its subtree, and no node is ever freed; without, the forest is cleared first.
  std::vector<NodeId> plant(const Turns& turns, bool reuse);

  /// One simulation in each tree: follows `choose` from the root until it reaches a new turn or
  /// the end of the game, or is told to stop, and returns where each ended. Chance nodes are
  /// passed through, new ones too. The rules are stepped in batches. The next call overwrites the
  /// result.
  const std::vector<NodeId>& descend(std::span<const NodeId> roots, const EdgeChoice& choose);

  /// Where the last descent of `tree` ended, or its root if there has been none since `plant`.
  NodeId last_leaf(int tree) const { return descent_.ends[tree]; }

  /// Adds a visit to `leaf` and all above it.
  void count_visit(NodeId leaf);

 private:
  NodeId add_node(StateView state, Node node);
  NodeId find_under(NodeId root, StateView state) const;

  const Game* model_;
  std::vector<Node> nodes_;
  std::vector<Edge> edges_;
  States states_;
  std::unordered_map<int, NodeId> root_of_game_;

  /// Kept between descents, which would otherwise spend their time allocating.
  struct Descent {
    std::vector<NodeId> ends;
    std::vector<int> moving;
    std::vector<int> growing;
    std::vector<EdgeId> new_edges;
    std::vector<Action> actions;
    States new_states;
  } descent_;
};

}  // namespace mctsnet
