// The shape of many searches, as flat arrays: a tree for each turn or, with transpositions, a
// graph. Classic and learned search share it, and keep what they know in arrays indexed alike.
//
// A key leaves out history and the steps that are left, so one node may stand for several states.
// It holds the one in which a descent last came to it, and an edge that was last played between
// other states is played again. Every path is therefore a true line of the game.
#pragma once

#include <cstdint>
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
  /// One edge for each legal action or outcome, ascending. None once the game is over.
  EdgeId first_edge = 0;
  int edge_count = 0;
  /// A player, or kChance. Meaningless once the game is over.
  int mover = 0;
  /// The mover or, where no player is to move, whoever moved last.
  int viewpoint = 0;
  /// Simulations that came here by any edge; a root's own evaluation counts as one.
  int visits = 0;
  /// Of the last descent that came here: its tree, and the edges that it had taken.
  int tree = 0;
  int depth = 0;

  bool is_over() const { return edge_count == 0; }
  bool is_chance() const { return !is_over() && mover == kChance; }
  bool is_turn() const { return !is_over() && mover != kChance; }
  EdgeId end_edge() const { return first_edge + edge_count; }
};

struct Edge {
  Action action = 0;
  /// kNone until the move has been played.
  NodeId child = kNone;
  /// Simulations that took this edge.
  int visits = 0;
  /// Its row among the moves that have been played.
  int passage = 0;
};

struct Step {
  NodeId parent = kNone;
  EdgeId edge = kNone;
};

/// Where one simulation went.
struct Path {
  /// From the root.
  std::vector<Step> steps;
  NodeId leaf = kNone;
  /// Whether this simulation made the leaf.
  bool is_new = false;
  /// Whether the leaf is also a parent on the path.
  bool is_loop = false;
};

class Forest {
 public:
  /// Which of a node's edges, counted from 0, a simulation of `tree` takes; or kNone to stop there.
  using EdgeChoice = std::function<int(int tree, NodeId node)>;
  /// Is told of all the nodes at which the next choices will be made.
  using BeforeChoices = std::function<void(std::span<const NodeId> nodes)>;

  /// With `transpositions`, positions of one search that have the same key and the same legal moves
  /// share a node.
  explicit Forest(const Game& model, bool transpositions = false)
      : model_(&model), transpositions_(transpositions) {}

  const Game& model() const { return *model_; }
  bool has_transpositions() const { return transpositions_; }
  int size() const { return static_cast<int>(nodes_.size()); }
  int edge_count() const { return static_cast<int>(edges_.size()); }
  const Node& node(NodeId node) const { return nodes_[node]; }
  const Edge& edge(EdgeId edge) const { return edges_[edge]; }
  int edge_visits(EdgeId edge) const { return edges_[edge].visits; }
  /// Of an edge that has a child.
  const PlayerValues& rewards(EdgeId edge) const { return passages_[edges_[edge].passage].rewards; }
  StateView state(NodeId node) const { return states_[node]; }
  States states(std::span<const NodeId> nodes) const;
  /// Those of a node's edges.
  ActionList actions(NodeId node) const;
  /// Changes whenever the node's state does.
  std::uint64_t stamp(NodeId node) const { return transpositions_ ? stamps_[node] : 0; }
  /// Whether the edge leads from the state that its parent holds to the one that its child holds.
  bool is_current(Step step) const;
  /// Whether the edge is known to lead back to the path that is being taken.
  bool closes_loop(EdgeId edge) const {
    return edges_[edge].child != kNone && last_descents_[edges_[edge].child] == descents_;
  }
  /// `root` and all that simulations have reached from it, each once.
  std::vector<NodeId> nodes_under(NodeId root) const;

  const std::vector<NodeId>& roots() const { return roots_; }
  /// The tree's last descent, or just its root if there has been none since `plant`.
  const Path& path(int tree) const { return paths_[tree]; }

  /// A root for each turn. With `reuse`, what its game's earlier searches found of the position is
  /// kept, and no node is ever freed; without, the forest is cleared first.
  void plant(const Turns& turns, bool reuse);

  /// One simulation in each of `trees`: follows `choose` from the root until it reaches a new turn,
  /// the end of the game or its own path, or is told to stop; then counts its visits. Chance nodes
  /// are passed through, new ones too. In a puzzle a move that turns out to close a loop is taken
  /// back, and `choose` is asked again. The rules are stepped in batches. With `before`, the trees
  /// go down in step.
  void descend(std::span<const int> trees, const EdgeChoice& choose,
               const BeforeChoices& before = {});

 private:
  struct Passage {
    PlayerValues rewards{};
    /// The stamps of the two states.
    std::uint64_t from = 0;
    std::uint64_t to = 0;
  };

  /// Takes known edges, and queues the first that must be played. True if it has only paused.
  bool advance(int tree, const EdgeChoice& choose, bool pauses);
  /// Joins the edge to the node of `state`. True if the descent goes on.
  bool arrive(int tree, EdgeId id, StateView state, const PlayerValues& rewards);
  bool follow(int tree, EdgeId edge);
  void enter(int tree, NodeId node);
  NodeId find_or_add(int tree, StateView state, int last_mover, const PlayerValues& rewards);
  NodeId most_searched_copy(NodeId root, StateView state) const;

  const Game* model_;
  bool transpositions_;
  std::vector<Node> nodes_;
  std::vector<Edge> edges_;
  std::vector<Passage> passages_;
  States states_;
  std::vector<std::uint64_t> stamps_;
  std::unordered_map<std::uint64_t, NodeId> node_of_identity_;
  std::unordered_map<int, NodeId> root_of_game_;

  std::vector<NodeId> roots_;
  /// For each tree, what tells its nodes from those of the others.
  std::vector<int> owners_;
  std::vector<Path> paths_;
  std::int64_t descents_ = 0;
  /// For each node, the last of those that came to it.
  std::vector<std::int64_t> last_descents_;

  /// Kept between descents, which would otherwise spend their time allocating.
  struct Queue {
    std::vector<int> moving;
    std::vector<int> trees;
    std::vector<EdgeId> edges;
    std::vector<Action> actions;
    States states;
  } queue_;
};

}  // namespace mctsnet
