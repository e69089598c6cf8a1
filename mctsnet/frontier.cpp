#include "mctsnet/frontier.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>
#include <utility>

namespace mctsnet::detail {
namespace {

constexpr float kInfinity = std::numeric_limits<float>::infinity();

}  // namespace

void Frontier::plant(const Turns& turns) {
  search_.plant(turns);
  known_.assign(turns.size(), {});
  moves_.resize(forest_.edge_count());
  reaches_.resize(forest_.size());
  for (const NodeId turn : search_.graph().new_turns()) look_ahead(turn);
  rescore(search_.graph().new_turns());
  for (int tree = 0; tree < turns.size(); ++tree) {
    const std::vector<NodeId> kept = forest_.nodes_under(forest_.roots()[tree]);
    for (const NodeId node : kept) known_[tree].insert(forest_.model().key(forest_.state(node)));
    for (const NodeId node : std::views::reverse(kept)) renew_reach(tree, node);
  }
}

void Frontier::simulate() {
  search_.follow(
      [&](int tree, NodeId turn) { return best_edge(tree, turn) - forest_.node(turn).first_edge; });
  moves_.resize(forest_.edge_count());
  reaches_.resize(forest_.size());
  std::vector<NodeId> changed = search_.graph().new_turns();
  for (const NodeId turn : changed) look_ahead(turn);
  for (const int tree : search_.graph().searching()) {
    for (const Step step : forest_.path(tree).steps) changed.push_back(step.parent);
  }
  rescore(changed);
  for (const int tree : search_.graph().searching()) {
    const Path& path = forest_.path(tree);
    known_[tree].insert(moves_[path.steps.back().edge].key);
    renew_reach(tree, path.leaf);
    for (const Step step : std::views::reverse(path.steps)) renew_reach(tree, step.parent);
    settle(tree);
  }
}

bool Frontier::is_exhausted(int tree) const {
  return reaches_[forest_.roots()[tree]] == -kInfinity;
}

bool Frontier::has_solution(int tree) const { return reaches_[forest_.roots()[tree]] == kInfinity; }

bool Frontier::is_open(int tree, EdgeId edge) const {
  return forest_.edge(edge).child == kNone && moves_[edge].ending == Ending::kNone &&
         !known_[tree].contains(moves_[edge].key);
}

void Frontier::look_ahead(NodeId turn) {
  const Game& game = forest_.model();
  for (EdgeId edge = forest_.node(turn).first_edge; edge < forest_.node(turn).end_edge(); ++edge) {
    const State next = after(game, forest_.state(turn), forest_.edge(edge).action);
    moves_[edge] = {.key = game.key(next)};
    if (game.is_over(next)) {
      moves_[edge].ending = game.is_solved(next) ? Ending::kSolved : Ending::kLost;
    } else if (game.mover(next) == kChance) {
      throw InputError("the simulation policy `frontier` cannot search a puzzle with chance");
    }
  }
}

void Frontier::rescore(std::span<const NodeId> turns) {
  if (turns.empty()) return;
  const std::vector<float> scores = search_.scores(turns);
  for (std::size_t row = 0; row < turns.size(); ++row) {
    const Node& node = forest_.node(turns[row]);
    for (EdgeId edge = node.first_edge; edge < node.end_edge(); ++edge) {
      moves_[edge].score =
          scores[(row * forest_.model().spec().actions) + forest_.edge(edge).action];
      if (!std::isfinite(moves_[edge].score))
        throw RunError("the simulation policy is no longer a number: the network has diverged");
    }
  }
}

float Frontier::reach_by(int tree, EdgeId edge) const {
  if (const NodeId child = forest_.edge(edge).child; child != kNone)
    return moves_[edge].score + reaches_[child];
  if (moves_[edge].ending == Ending::kSolved) return kInfinity;
  return is_open(tree, edge) ? moves_[edge].score : -kInfinity;
}

EdgeId Frontier::best_edge(int tree, NodeId turn) const {
  const Node& node = forest_.node(turn);
  EdgeId best = node.first_edge;
  float greatest = -kInfinity;
  for (EdgeId edge = node.first_edge; edge < node.end_edge(); ++edge) {
    if (const float reach = reach_by(tree, edge); reach > greatest) {
      best = edge;
      greatest = reach;
    }
  }
  return best;
}

bool Frontier::renew_reach(int tree, NodeId node) {
  const float reach =
      forest_.node(node).is_over() ? -kInfinity : reach_by(tree, best_edge(tree, node));
  return std::exchange(reaches_[node], reach) != reach;
}

/// Makes the best way's reaches exact. The others can only be too high, so it is then truly best.
void Frontier::settle(int tree) {
  std::vector<NodeId> way;
  for (bool has_changed = true; has_changed && !is_exhausted(tree);) {
    way.clear();
    for (NodeId node = forest_.roots()[tree]; node != kNone && forest_.node(node).is_turn();
         node = forest_.edge(best_edge(tree, node)).child)
      way.push_back(node);
    has_changed = false;
    for (const NodeId node : std::views::reverse(way)) has_changed |= renew_reach(tree, node);
  }
}

}  // namespace mctsnet::detail
