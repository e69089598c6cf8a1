#include "games/forest.h"

#include <algorithm>
#include <numeric>
#include <unordered_set>

namespace mctsnet {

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

NodeId Forest::add_root(StateView state) {
  const NodeId root = add_node(state, {.visits = 1});
  check(nodes_[root].is_turn(), "a player is to move at a root");
  return root;
}

std::vector<NodeId> Forest::plant(const Turns& turns, bool reuse) {
  if (!reuse) {
    nodes_.clear();
    edges_.clear();
    states_.clear();
    root_of_game_.clear();
  }
  std::vector<NodeId> roots;
  std::unordered_set<int> games;
  for (int turn = 0; turn < turns.size(); ++turn) {
    // Two turns of one game could land in one tree, and would grow over each other.
    check(!reuse || games.insert(turns.games[turn]).second, "each turn is from another game");
    const auto previous = root_of_game_.find(turns.games[turn]);
    NodeId root = reuse && previous != root_of_game_.end()
                      ? find_under(previous->second, turns.positions[turn])
                      : kNone;
    if (root == kNone) root = add_root(turns.positions[turn]);
    nodes_[root].parent = kNone;
    root_of_game_[turns.games[turn]] = root;
    roots.push_back(root);
  }
  descent_.ends = roots;
  return roots;
}

const std::vector<NodeId>& Forest::descend(std::span<const NodeId> roots,
                                           const EdgeChoice& choose) {
  auto& [ends, moving, growing, new_edges, actions, new_states] = descent_;
  ends.assign(roots.begin(), roots.end());
  moving.resize(roots.size());
  std::iota(moving.begin(), moving.end(), 0);

  while (!moving.empty()) {
    growing.clear();
    new_edges.clear();
    actions.clear();
    new_states.clear();
    for (const int tree : moving) {
      for (NodeId& at = ends[tree]; !nodes_[at].is_over();) {
        const int choice = choose(tree, at);
        if (choice == kNone) break;
        check(choice >= 0 && choice < nodes_[at].edge_count,
              "a simulation takes one of the node's edges");
        const EdgeId edge = nodes_[at].first_edge + choice;
        if (edges_[edge].child == kNone) {
          growing.push_back(tree);
          new_edges.push_back(edge);
          actions.push_back(edges_[edge].action);
          new_states.push_back(states_[at]);
          break;
        }
        at = edges_[edge].child;
      }
    }

    if (new_states.empty()) break;
    const std::vector<PlayerValues> rewards = model_->play_all(new_states, actions);
    moving.clear();
    for (int index = 0; index < new_states.size(); ++index) {
      NodeId& at = ends[growing[index]];
      at = add_node(new_states[index],
                    {.parent = at, .edge = new_edges[index], .rewards = rewards[index]});
      edges_[new_edges[index]].child = at;
      if (nodes_[at].is_chance()) moving.push_back(growing[index]);
    }
  }
  return ends;
}

void Forest::count_visit(NodeId leaf) {
  for (NodeId at = leaf; at != kNone; at = nodes_[at].parent) ++nodes_[at].visits;
}

NodeId Forest::add_node(StateView state, Node node) {
  const ActionList actions = model_->legal_actions(state);
  node.first_edge = edge_count();
  node.edge_count = actions.size();
  if (!actions.empty()) node.mover = model_->mover(state);
  edges_.resize(node.end_edge());
  std::ranges::transform(actions, edges_.begin() + node.first_edge,
                         [](Action action) { return Edge{.action = action}; });
  nodes_.push_back(node);
  states_.push_back(state);
  return size() - 1;
}

NodeId Forest::find_under(NodeId root, StateView state) const {
  // Moves in another order may reach the position too; the copy that was searched most is kept.
  NodeId found = kNone;
  for (std::vector<NodeId> open{root}; !open.empty();) {
    const NodeId at = open.back();
    open.pop_back();
    if (std::ranges::equal(states_[at], state)) {
      if (found == kNone || nodes_[at].visits > nodes_[found].visits) found = at;
      continue;
    }
    for (EdgeId edge = nodes_[at].first_edge; edge < nodes_[at].end_edge(); ++edge) {
      if (edges_[edge].child != kNone) open.push_back(edges_[edge].child);
    }
  }
  return found;
}

}  // namespace mctsnet
