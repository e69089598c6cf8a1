#include "baselines/search_statistics.h"

namespace mctsnet {

std::span<float> SearchStatistics::priors(NodeId node) {
  return std::span(priors_).subspan(forest_->node(node).first_edge, forest_->node(node).edge_count);
}

void SearchStatistics::clear() {
  priors_.clear();
  edge_visits_.clear();
  edge_values_.clear();
  tallies_.clear();
}

void SearchStatistics::grow() {
  constexpr int kAhead = 256;  // So that most simulations find room.
  if (forest_->edge_count() > std::ssize(priors_)) {
    for (auto* by_edge : {&priors_, &edge_visits_, &edge_values_}) {
      by_edge->resize(forest_->edge_count() + kAhead);
    }
  }
  if (forest_->size() > std::ssize(tallies_)) tallies_.resize(forest_->size() + kAhead);
}

std::optional<float> SearchStatistics::refresh_move(const Node& node) {
  if (node.parent == kNone || !forest_->node(node.parent).is_turn()) return std::nullopt;
  edge_visits_[node.edge] = static_cast<float>(node.visits);
  return edge_values_[node.edge] = move_value(node.edge, forest_->node(node.parent).mover);
}

void SearchStatistics::back_up(NodeId leaf, PlayerValues values, ValueRange& range) {
  for (NodeId at = leaf; at != kNone; at = forest_->node(at).parent) {
    const Node& node = forest_->node(at);
    for (int player = 0; player < kMaxPlayers; ++player)
      tallies_[at].total[player] += values[player];
    values = node.rewards + (discount_ * values);
    if (const std::optional<float> value = refresh_move(node)) range.include(*value);
  }
}

void SearchStatistics::widen_by_subtree(NodeId root, ValueRange& range) const {
  for (std::vector<NodeId> open{root}; !open.empty();) {
    const Node& node = forest_->node(open.back());
    open.pop_back();
    for (EdgeId edge = node.first_edge; edge < node.end_edge(); ++edge) {
      if (forest_->edge(edge).child == kNone) continue;
      if (node.is_turn()) range.include(move_value(edge, node.mover));
      open.push_back(forest_->edge(edge).child);
    }
  }
}

void SearchStatistics::prove_from(NodeId leaf) {
  for (NodeId at = leaf; at != kNone && !is_proven(at); at = forest_->node(at).parent) {
    const std::optional<PlayerValues> values = deduce(at);
    if (!values) return;
    tallies_[at].proven = *values;
    tallies_[at].is_proven = true;
    refresh_move(forest_->node(at));
  }
}

std::optional<PlayerValues> SearchStatistics::deduce(NodeId node) const {
  const Node& parent = forest_->node(node);
  std::optional<PlayerValues> values;
  bool all_proven = true;
  for (EdgeId id = parent.first_edge; id < parent.end_edge(); ++id) {
    const Edge& edge = forest_->edge(id);
    if (!is_proven(edge.child)) {
      all_proven = false;
      continue;
    }
    const PlayerValues outcome =
        forest_->node(edge.child).rewards + (discount_ * proven_values(edge.child));
    if (parent.is_chance()) {
      const double probability = model_->chance_probability(forest_->state(node), edge.action);
      values = values.value_or(PlayerValues{}) + static_cast<float>(probability) * outcome;
    } else if (outcome[parent.mover] >= max_return_) {
      return outcome;  // Nothing could be better, so the other moves need no proof.
    } else if (!values || outcome[parent.mover] > (*values)[parent.mover]) {
      values = outcome;
    }
  }
  if (!all_proven) return std::nullopt;
  return values.value_or(PlayerValues{});
}

}  // namespace mctsnet
