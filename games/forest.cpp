#include "games/forest.h"

#include <algorithm>
#include <bit>
#include <unordered_set>
#include <utility>

#include "games/state_bytes.h"

namespace mctsnet {
namespace {

/// The legal moves count because history may forbid one, as superko does. Where no player is to
/// move, a learned search knows a node only by the rewards that led to it.
std::uint64_t identity_of(std::uint64_t key, int owner, const Node& node, const ActionList& actions,
                          const PlayerValues& rewards) {
  std::uint64_t identity = mix_bits(key);
  const auto include = [&](std::uint64_t part) { identity = mix_bits(identity + part + 1); };
  for (const int part : {owner, node.mover, node.viewpoint, node.edge_count}) include(part);
  for (const Action action : actions) include(action);
  for (int seat = 0; !node.is_turn() && seat < kMaxPlayers; ++seat)
    include(std::bit_cast<std::uint32_t>(rewards[seat]));
  return identity;
}

}  // namespace

States Forest::states(std::span<const NodeId> nodes) const {
  States chosen;
  for (const NodeId node : nodes) chosen.push_back(states_[node]);
  return chosen;
}

ActionList Forest::actions(NodeId node) const {
  ActionList actions;
  for (EdgeId edge = nodes_[node].first_edge; edge < nodes_[node].end_edge(); ++edge) {
    actions.push_back(edges_[edge].action);
  }
  return actions;
}

bool Forest::is_current(Step step) const {
  const Edge& edge = edges_[step.edge];
  return edge.child != kNone &&
         (!transpositions_ || (passages_[edge.passage].from == stamps_[step.parent] &&
                               passages_[edge.passage].to == stamps_[edge.child]));
}

std::vector<NodeId> Forest::nodes_under(NodeId root) const {
  std::vector<NodeId> found;
  std::unordered_set<NodeId> known{root};
  for (std::vector<NodeId> open{root}; !open.empty();) {
    const Node& node = nodes_[found.emplace_back(open.back())];
    open.pop_back();
    for (const Edge& edge : std::span(edges_).subspan(node.first_edge, node.edge_count)) {
      if (edge.visits > 0 && (!transpositions_ || known.insert(edge.child).second))
        open.push_back(edge.child);
    }
  }
  return found;
}

void Forest::plant(const Turns& turns, bool reuse) {
  if (!reuse) {
    nodes_.clear();
    edges_.clear();
    passages_.clear();
    states_.clear();
    stamps_.clear();
    last_descents_.clear();
    node_of_identity_.clear();
    root_of_game_.clear();
  }
  ++descents_;
  roots_.clear();
  owners_.clear();
  paths_.resize(turns.size());
  std::unordered_set<int> games;
  for (int tree = 0; tree < turns.size(); ++tree) {
    // Two turns of one game could land in one tree, and would grow over each other.
    check(!reuse || games.insert(turns.games[tree]).second, "each turn is from another game");
    const int owner = owners_.emplace_back(reuse ? turns.games[tree] : tree);
    const NodeId first_new = size();
    NodeId root = !transpositions_ && root_of_game_.contains(owner)
                      ? most_searched_copy(root_of_game_[owner], turns.positions[tree])
                      : kNone;
    if (root == kNone) root = find_or_add(tree, turns.positions[tree], 0, {});
    check(nodes_[root].is_turn(), "a player is to move at a root");
    if (reuse) root_of_game_[owner] = root;
    roots_.push_back(root);
    paths_[tree].steps.clear();
    enter(tree, root);
    paths_[tree].is_loop = false;
    paths_[tree].is_new = root >= first_new;
    if (paths_[tree].is_new) nodes_[root].visits = 1;
  }
}

void Forest::descend(std::span<const int> trees, const EdgeChoice& choose,
                     const BeforeChoices& before) {
  ++descents_;
  for (const int tree : trees) {
    paths_[tree].steps.clear();
    paths_[tree].is_new = paths_[tree].is_loop = false;
    enter(tree, roots_[tree]);
  }

  for (queue_.moving.assign(trees.begin(), trees.end()); !queue_.moving.empty();) {
    if (before) {
      std::vector<NodeId> nodes;
      nodes.reserve(queue_.moving.size());
      for (const int tree : queue_.moving) nodes.push_back(paths_[tree].leaf);
      before(nodes);
    }
    queue_.trees.clear();
    queue_.edges.clear();
    queue_.actions.clear();
    queue_.states.clear();
    std::erase_if(queue_.moving, [&](int tree) { return !advance(tree, choose, bool(before)); });
    if (queue_.states.empty()) continue;
    const std::vector<PlayerValues> rewards = model_->play_all(queue_.states, queue_.actions);
    for (int row = 0; row < queue_.states.size(); ++row) {
      if (arrive(queue_.trees[row], queue_.edges[row], queue_.states[row], rewards[row]))
        queue_.moving.push_back(queue_.trees[row]);
    }
  }

  for (const int tree : trees) {
    for (const Step& step : paths_[tree].steps) {
      ++nodes_[step.parent].visits;
      ++edges_[step.edge].visits;
    }
    if (!paths_[tree].is_loop) ++nodes_[paths_[tree].leaf].visits;
  }
}

bool Forest::advance(int tree, const EdgeChoice& choose, bool pauses) {
  while (true) {
    const NodeId at = paths_[tree].leaf;
    const int choice = choose(tree, at);
    if (choice == kNone) return false;
    check(choice >= 0 && choice < nodes_[at].edge_count,
          "a simulation takes one of the node's edges");
    const EdgeId edge = nodes_[at].first_edge + choice;
    if (!is_current({at, edge})) {
      queue_.trees.push_back(tree);
      queue_.edges.push_back(edge);
      queue_.actions.push_back(edges_[edge].action);
      queue_.states.push_back(states_[at]);
      return false;
    }
    if (!follow(tree, edge)) return false;
    if (pauses) return true;
  }
}

bool Forest::arrive(int tree, EdgeId id, StateView state, const PlayerValues& rewards) {
  const NodeId parent = paths_[tree].leaf;
  const NodeId first_new = size();
  const NodeId child = find_or_add(tree, state, nodes_[parent].viewpoint, rewards);
  Edge& edge = edges_[id];
  if (edge.child == kNone) {
    edge.passage = static_cast<int>(passages_.size());
    passages_.emplace_back();
  }
  const bool is_news = std::exchange(edge.child, child) != child;
  // A node on the path keeps its state, which need not be this one.
  passages_[edge.passage] = {rewards, stamp(parent),
                             closes_loop(id) ? hash_bytes(bytes_of(state)) : stamp(child)};
  if (is_news && closes_loop(id) && model_->spec().is_puzzle && nodes_[parent].is_turn())
    return true;
  const bool goes_on = follow(tree, id);
  paths_[tree].is_new = child >= first_new;
  return goes_on && (child < first_new || nodes_[child].is_chance());
}

bool Forest::follow(int tree, EdgeId edge) {
  Path& path = paths_[tree];
  path.steps.push_back({path.leaf, edge});
  path.is_new = false;
  path.is_loop = closes_loop(edge);
  path.leaf = edges_[edge].child;
  if (!path.is_loop) enter(tree, path.leaf);
  return !path.is_loop && !nodes_[path.leaf].is_over();
}

void Forest::enter(int tree, NodeId node) {
  paths_[tree].leaf = node;
  last_descents_[node] = descents_;
  nodes_[node].tree = tree;
  nodes_[node].depth = static_cast<int>(paths_[tree].steps.size());
}

NodeId Forest::find_or_add(int tree, StateView state, int last_mover, const PlayerValues& rewards) {
  const ActionList actions = model_->legal_actions(state);
  Node node{.first_edge = edge_count(), .edge_count = actions.size()};
  if (!actions.empty()) node.mover = model_->mover(state);
  node.viewpoint = node.is_turn() ? node.mover : last_mover;

  if (transpositions_) {
    const std::uint64_t stamp = hash_bytes(bytes_of(state));
    const auto [entry, is_new] = node_of_identity_.emplace(
        identity_of(model_->key(state), owners_[tree], node, actions, rewards), size());
    const NodeId known = entry->second;
    if (!is_new && !node.is_over() && last_descents_[known] != descents_) {
      std::ranges::copy(state, states_[known].begin());
      stamps_[known] = stamp;
    }
    if (!is_new) return known;
    stamps_.push_back(stamp);
  }

  edges_.resize(node.end_edge());
  std::ranges::transform(actions, edges_.begin() + node.first_edge,
                         [](Action action) { return Edge{.action = action}; });
  nodes_.push_back(node);
  states_.push_back(state);
  last_descents_.push_back(0);
  return size() - 1;
}

NodeId Forest::most_searched_copy(NodeId root, StateView state) const {
  NodeId found = kNone;
  for (const NodeId node : nodes_under(root)) {
    if (std::ranges::equal(states_[node], state) &&
        (found == kNone || nodes_[node].visits > nodes_[found].visits))
      found = node;
  }
  return found;
}

}  // namespace mctsnet
