#include "play/leela_analysis.h"

#include <cmath>
#include <ranges>

#include "core/strings.h"
#include "games/search_view.h"
#include "play/gtp_moves.h"

namespace mctsnet::detail {
namespace {

constexpr std::size_t kLongestVariation = 20;

struct Candidate {
  std::vector<Action> variation;
  int visits = 0;
  /// For the mover.
  double value = 0;
  double prior = 0;
};

std::vector<Action> most_visited_line(const Forest& forest, EdgeId edge) {
  std::vector<Action> line{forest.edge(edge).action};
  while (forest.edge(edge).child != kNone && line.size() < kLongestVariation) {
    const Node& node = forest.node(forest.edge(edge).child);
    if (!node.is_turn()) break;
    edge = std::ranges::max(std::views::iota(node.first_edge, node.end_edge()), {},
                            [&](EdgeId next) { return forest.edge_visits(next); });
    if (forest.edge_visits(edge) == 0) break;
    line.push_back(forest.edge(edge).action);
  }
  return line;
}

std::vector<Candidate> candidates_in(SearchView& view, const Decision& decision) {
  const Forest& forest = view.forest();
  const Node& root = forest.node(view.root(0));
  std::vector<Candidate> candidates;
  for (EdgeId edge = root.first_edge; const float prior : view.descent_policy(view.root(0))) {
    const int visits = forest.edge_visits(edge);
    const auto onward = visits > 0 ? view.values(forest.edge(edge).child) : std::nullopt;
    if (visits > 0 || forest.edge(edge).action == decision.action) {
      candidates.push_back({most_visited_line(forest, edge), visits,
                            onward ? (forest.rewards(edge) + *onward)[root.mover]
                                   : decision.value_for_mover.value_or(0),
                            prior});
    }
    ++edge;
  }
  return candidates;
}

}  // namespace

std::string leela_analysis(const Game& game, const Decision& decision, SearchView* view) {
  std::vector<Candidate> candidates{{{decision.action},
                                     1,
                                     decision.value_for_mover.value_or(0),
                                     decision.policy[decision.action]}};
  if (view != nullptr) candidates = candidates_in(*view, decision);
  std::ranges::stable_sort(candidates, std::greater(), [&](const Candidate& candidate) {
    const Action move = candidate.variation.front();
    return std::pair(move == decision.action, decision.policy[move]);
  });
  std::vector<std::string> entries;
  for (const auto& [variation, visits, value, prior] : candidates) {
    std::string entry =
        fmt::format("info move {} visits {} winrate {} prior {} order {} pv",
                    gtp_move_text(game, variation.front()), visits, std::lround(5000 * (value + 1)),
                    std::lround(10000 * prior), entries.size());
    for (const Action move : variation) entry += ' ' + gtp_move_text(game, move);
    entries.push_back(entry);
  }
  return join(entries, " ") + '\n';
}

}  // namespace mctsnet::detail
