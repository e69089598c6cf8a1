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

EdgeFacts edge_facts(const SearchGraph& graph, Step step) {
  const Forest& forest = graph.forest();
  const Edge& edge = forest.edge(step.edge);
  const auto& above = forest.node(step.parent);
  const auto& below = forest.node(edge.child);
  const std::optional<PlayerValues> proven = graph.proofs().outcome(step);
  return {.action = above.is_chance() ? kNone : edge.action,
          .rewards = proven ? *proven : forest.rewards(step.edge),
          .parent_viewpoint = above.viewpoint,
          .child_viewpoint = below.viewpoint,
          .ends_game = proven || below.is_over(),
          .parent_visits = above.visits,
          .edge_visits = edge.visits};
}

EdgeFacts edge_facts(const SearchGraph& graph, const Path& path, int level) {
  EdgeFacts facts = edge_facts(graph, path.steps[level]);
  facts.ends_game |= path.is_loop && level + 1 == std::ssize(path.steps) && graph.spec().is_puzzle;
  return facts;
}

std::vector<Step> taken_steps(const Forest& forest, NodeId node, EdgeId left_out) {
  std::vector<Step> steps;
  for (EdgeId edge = forest.node(node).first_edge; edge < forest.node(node).end_edge(); ++edge) {
    if (edge != left_out && forest.edge_visits(edge) > 0) steps.push_back({node, edge});
  }
  return steps;
}

ContextFacts context_facts(const SearchGraph& graph, NodeId turn, Standpoint standpoint) {
  const Forest& forest = graph.forest();
  const int tree = forest.node(turn).tree;
  ContextFacts facts{.root = turn,
                     .line = turn,
                     .simulations = static_cast<float>(graph.effort(tree).simulations),
                     .budget_left = static_cast<float>(graph.effort(tree).budget_left)};
  if (standpoint == Standpoint::kAsRoot || turn == forest.roots()[tree]) return facts;
  const Step first = forest.path(tree).steps.front();
  facts.root = first.parent;
  // A chance node that this descent has made is not embedded yet.
  const NodeId line = forest.edge(first.edge).child;
  facts.line = forest.node(line).visits > 0 ? line : turn;
  facts.line_share = static_cast<float>(forest.edge_visits(first.edge)) /
                     static_cast<float>(forest.node(first.parent).visits);
  facts.depth = static_cast<float>(forest.node(turn).depth);
  return facts;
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
  const auto child = static_cast<float>(edge.edge_visits);
  std::ranges::copy(std::array{1 / child, child / (child + 4), 2 / parent, child / parent},
                    features);
}

int outcome_size(const GameSpec& spec) { return kOutcomeKinds + spec.players; }

void write_outcome(const Forest& forest, NodeId node, float* features) {
  const GameSpec& spec = forest.model().spec();
  const auto& made = forest.node(node);
  const PlayerValues& rewards = forest.rewards(forest.path(made.tree).steps[made.depth - 1].edge);
  const float own = rewards[made.viewpoint];
  features = write_one_hot(made.is_chance() ? 3
                           : own > 0        ? 0
                           : own == 0       ? 1
                                            : 2,
                           kOutcomeKinds, features);
  write_from_viewpoint((1 / spec.max_return) * rewards, made.viewpoint, spec.players, features);
}

}  // namespace mctsnet::detail
