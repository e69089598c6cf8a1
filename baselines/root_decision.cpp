#include "baselines/root_decision.h"

#include <cmath>
#include <functional>
#include <numeric>
#include <tuple>

namespace mctsnet::detail {
namespace {

/// The root's edges, less those that a proof rules out.
std::vector<EdgeId> candidates_at(const SearchStatistics& statistics, NodeId root) {
  const Node& node = statistics.forest().node(root);
  std::vector<EdgeId> candidates;
  for (EdgeId edge = node.first_edge; edge < node.end_edge(); ++edge) {
    const Proofs& proofs = statistics.proofs();
    const std::optional<PlayerValues> outcome = proofs.outcome({root, edge});
    const bool stays = proofs.is_proven(root)
                           ? outcome && (*outcome)[node.mover] >= proofs.values(root)[node.mover]
                           : !proofs.is_loss({root, edge});
    if (stays) candidates.push_back(edge);
  }
  if (!candidates.empty()) return candidates;
  // In a graph, other paths may have proven all the moves, or outdated the root's proof.
  candidates.resize(node.edge_count);
  std::iota(candidates.begin(), candidates.end(), node.first_edge);
  return candidates;
}

/// Greater is better, compared from the left.
std::array<float, 3> merit(const GameSpec& spec, const SearchStatistics& statistics, EdgeId edge,
                           int mover, MoveRule rule) {
  constexpr float kUnseen = -std::numeric_limits<float>::infinity();
  const auto visits = static_cast<float>(statistics.forest().edge_visits(edge));
  const float prior = statistics.prior(edge);
  if (visits == 0) return {kUnseen, kUnseen, prior};

  const float mean = statistics.move_value(edge, mover);
  if (rule == MoveRule::kVisits || rule == MoveRule::kMinimax) return {visits, mean, prior};
  const bool is_exact = statistics.proofs().is_proven(statistics.forest().edge(edge).child);
  if (rule == MoveRule::kMean || is_exact) return {mean, visits, prior};
  // Returns are taken to spread over a quarter of their range.
  return {mean - (0.5F * spec.max_return / std::sqrt(visits)), visits, prior};
}

std::vector<RootMove> root_moves(const SearchStatistics& statistics, NodeId root) {
  const Forest& forest = statistics.forest();
  const Node& node = forest.node(root);
  std::vector<RootMove> moves;
  for (EdgeId edge = node.first_edge; edge < node.end_edge(); ++edge) {
    RootMove move{.action = forest.edge(edge).action, .visits = forest.edge_visits(edge)};
    if (move.visits > 0) move.value_for_mover = statistics.move_value(edge, node.mover);
    moves.push_back(move);
  }
  return moves;
}

/// The few candidates of greatest merit, best first, with equals in random order.
std::vector<Action> shortlist(const Forest& forest, const std::vector<EdgeId>& candidates,
                              const std::vector<std::array<float, 3>>& merits, Rng& rng) {
  constexpr std::size_t kLength = 3;
  std::vector<std::tuple<std::array<float, 3>, std::uint64_t, Action>> ranked;
  ranked.reserve(candidates.size());
  for (std::size_t index = 0; index < candidates.size(); ++index) {
    ranked.emplace_back(merits[index], rng(), forest.edge(candidates[index]).action);
  }
  std::ranges::sort(ranked, std::greater());
  std::vector<Action> moves(std::min(kLength, ranked.size()));
  for (std::size_t rank = 0; rank < moves.size(); ++rank) moves[rank] = std::get<2>(ranked[rank]);
  return moves;
}

}  // namespace

Decision describe_root(const GameSpec& spec, const SearchStatistics& statistics, NodeId root) {
  const int mover = statistics.forest().node(root).mover;
  return {.policy = std::vector<float>(spec.actions),
          .value_for_mover = statistics.value(root, mover),
          .values = statistics.values(root),
          .root_moves = root_moves(statistics, root)};
}

Decision decide_at_root(const GameSpec& spec, const SearchStatistics& statistics, NodeId root,
                        const TreeSearchSettings& settings, Minimax* minimax, Rng& rng) {
  const Forest& forest = statistics.forest();
  const int mover = forest.node(root).mover;
  const std::vector<EdgeId> candidates = candidates_at(statistics, root);

  const bool any_visited =
      std::ranges::any_of(candidates, [&](EdgeId edge) { return forest.edge_visits(edge) > 0; });
  std::vector<double> weights;
  std::vector<std::array<float, 3>> merits;
  for (const EdgeId edge : candidates) {
    // The floor keeps a policy when every prior that is left has underflowed.
    weights.push_back(any_visited ? forest.edge_visits(edge)
                                  : std::max<double>(statistics.prior(edge), 1e-30));
    merits.push_back(merit(spec, statistics, edge, mover, settings.move_rule));
  }

  Decision decision = describe_root(spec, statistics, root);
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  const std::array<float, 3> best = std::ranges::max(merits);
  std::vector<double> preferences;
  for (std::size_t index = 0; index < candidates.size(); ++index) {
    decision.policy[forest.edge(candidates[index]).action] = weights[index] / total;
    preferences.push_back(settings.temperature > 0 ? std::log(weights[index])
                                                   : static_cast<double>(merits[index] == best));
  }
  if (settings.move_rule == MoveRule::kMinimax && settings.temperature == 0) {
    const std::vector<Action> moves = shortlist(forest, candidates, merits, rng);
    const std::vector<float> scores = minimax->score(forest.state(root), moves, 0, decision.cost);
    decision.action = moves[std::ranges::max_element(scores) - scores.begin()];
  } else {
    decision.action =
        forest.edge(candidates[rng.sample_log(preferences, settings.temperature)]).action;
  }
  return decision;
}

}  // namespace mctsnet::detail
