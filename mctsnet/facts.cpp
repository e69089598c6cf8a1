#include "mctsnet/facts.h"

#include <algorithm>

namespace mctsnet::detail {
namespace {

/// Win, draw, loss and chance.
constexpr int kOutcomeKinds = 4;

/// Returns the end of what it wrote.
float* write_one_hot(int hot, int size, float* features) {
  std::fill_n(features, size, 0);
  if (hot >= 0) features[hot] = 1;
  return features + size;
}

}  // namespace

int viewpoint(const Forest& forest, NodeId node) {
  while (!forest.node(node).is_turn()) node = forest.node(node).parent;
  return forest.node(node).mover;
}

EdgeFacts edge_facts(const Forest& forest, NodeId child) {
  const auto& below = forest.node(child);
  const auto& above = forest.node(below.parent);
  return {.action = above.is_chance() ? kNone : forest.edge(below.edge).action,
          .rewards = below.rewards,
          .parent_viewpoint = viewpoint(forest, below.parent),
          .child_viewpoint = viewpoint(forest, child),
          .ends_game = below.is_over(),
          .parent_visits = above.visits,
          .child_visits = below.visits};
}

void write_transition(const EdgeFacts& edge, const Shapes& shapes, float* features) {
  const int players = shapes.players;
  features = write_from_viewpoint(edge.rewards, edge.parent_viewpoint, players, features);
  features = write_one_hot((edge.child_viewpoint - edge.parent_viewpoint + players) % players,
                           players, features);
  *features++ = edge.ends_game ? 1 : 0;
  write_one_hot(edge.action, shapes.actions, features);
}

void write_visits(const EdgeFacts& edge, float* features) {
  // All are bounded, so that a search far longer than any in training sees nothing new.
  const auto parent = static_cast<float>(edge.parent_visits);
  const auto child = static_cast<float>(edge.child_visits);
  std::ranges::copy(std::array{1 / child, child / (child + 4), 2 / parent, child / parent},
                    features);
}

int outcome_size(const GameSpec& spec) { return kOutcomeKinds + spec.players; }

void write_outcome(const GameSpec& spec, const PlayerValues& rewards, int viewpoint, bool is_chance,
                   float* features) {
  const float own = rewards[viewpoint];
  features = write_one_hot(is_chance ? 3 : own > 0 ? 0 : own == 0 ? 1 : 2, kOutcomeKinds, features);
  write_from_viewpoint((1 / spec.max_return) * rewards, viewpoint, spec.players, features);
}

}  // namespace mctsnet::detail
