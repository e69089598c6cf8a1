#include "eval/exact_outcome.h"

#include <array>
#include <vector>

namespace mctsnet {

OutcomeChances exact_outcome(const Game& game, const AgentFactory& first,
                             const AgentFactory& second, const EnumerationSettings& settings,
                             ThreadPool& pool) {
  if (game.spec().players != 2) {
    throw InputError("exact outcomes are for two players, and {} has {}", game.spec().identity(),
                     game.spec().players);
  }
  check(first && second, "each seat has an agent");
  detail::check_enumerable(game, settings, pool);
  const detail::PlayGraph graph = detail::build_play_graph(
      game, std::array{first, second}, AgentRandomness::kPolicy, settings, pool);

  OutcomeChances chances;
  std::vector<double> reached{1};
  reached.resize(graph.nodes.size());
  for (int node = 0; node < std::ssize(reached); ++node) {
    for (const auto& edge : graph.edges_of(node)) {
      reached[edge.child] += reached[node] * edge.probability;
    }
    if (!graph.edges_of(node).empty()) continue;
    const PlayerValues& returns = graph.nodes[node].returns;
    double& outcome = returns[0] > returns[1]   ? chances.first_wins
                      : returns[0] < returns[1] ? chances.second_wins
                                                : chances.draws;
    outcome += reached[node];
  }
  return chances;
}

}  // namespace mctsnet
