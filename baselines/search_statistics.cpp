#include "baselines/search_statistics.h"

#include <ranges>

namespace mctsnet {

std::span<float> SearchStatistics::priors(NodeId node) {
  return std::span(priors_).subspan(forest_->node(node).first_edge, forest_->node(node).edge_count);
}

void SearchStatistics::clear() {
  priors_.clear();
  edge_visits_.clear();
  edge_values_.clear();
  sums_.clear();
}

void SearchStatistics::grow() {
  constexpr int kAhead = 256;  // So that most simulations find room.
  if (forest_->edge_count() > std::ssize(priors_)) {
    for (auto* by_edge : {&priors_, &edge_visits_, &edge_values_}) {
      by_edge->resize(forest_->edge_count() + kAhead);
    }
  }
  if (forest_->size() > std::ssize(sums_)) sums_.resize(forest_->size() + kAhead);
}

PlayerValues SearchStatistics::values(NodeId node) const {
  PlayerValues values{};
  for (int player = 0; player < spec_->players; ++player) values[player] = value(node, player);
  return values;
}

double SearchStatistics::variance(NodeId turn) const {
  const Sums& sums = sums_[turn];
  const double mean = sums.total[forest_->node(turn).viewpoint] / sums.count;
  return std::max((sums.squares_for_viewpoint / sums.count) - (mean * mean), 0.0);
}

void SearchStatistics::add(NodeId node, const PlayerValues& values) {
  Sums& sums = sums_[node];
  for (int player = 0; player < kMaxPlayers; ++player) sums.total[player] += values[player];
  const double own = values[forest_->node(node).viewpoint];
  sums.squares_for_viewpoint += own * own;
  ++sums.count;
}

void SearchStatistics::back_up(const Path& path, PlayerValues values, ValueRange& range) {
  if (!path.is_loop) add(path.leaf, values);
  for (const Step step : std::views::reverse(path.steps)) {
    const Node& parent = forest_->node(step.parent);
    if (parent.is_turn()) {
      edge_visits_[step.edge] = static_cast<float>(forest_->edge_visits(step.edge));
      edge_values_[step.edge] = move_value(step.edge, parent.mover);
      range.include(edge_values_[step.edge]);
    }
    values = forest_->rewards(step.edge) + (spec_->discount * values);
    add(step.parent, values);
  }
}

void SearchStatistics::refresh_moves(NodeId turn) {
  const Node& node = forest_->node(turn);
  for (EdgeId edge = node.first_edge; edge < node.end_edge(); ++edge) {
    if (forest_->edge_visits(edge) > 0) edge_values_[edge] = move_value(edge, node.mover);
  }
}

void SearchStatistics::widen_by_subtree(NodeId root, ValueRange& range) const {
  for (const NodeId id : forest_->nodes_under(root)) {
    const Node& node = forest_->node(id);
    for (EdgeId edge = node.first_edge; node.is_turn() && edge < node.end_edge(); ++edge) {
      if (forest_->edge_visits(edge) > 0) range.include(move_value(edge, node.mover));
    }
  }
}

}  // namespace mctsnet
