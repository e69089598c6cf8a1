// Transpositions and proofs, under random descents.

#include <set>

#include "games/search_graph.h"
#include "games/sham.h"
#include "games/state_bytes.h"
#include "tests/support/catch.h"
#include "tests/support/configured_games.h"
#include "tests/support/positions.h"

namespace mctsnet {
namespace {

void descend_at_random(SearchGraph& graph, Rng& rng) {
  graph.descend([&](int /*tree*/, NodeId node) {
    const ActionList open = graph.open_edges(node);
    return open[rng.below(open.size())];
  });
  graph.proofs().prove_path(0);
}

TEST_CASE("two orders of the same moves share a node, and each edge keeps its own visits") {
  const GamePtr game = tictactoe_game();
  Forest forest(*game, true);
  forest.plant(turns_at(game->start(), 2), false);
  const auto take = [&](int tree, const std::vector<int>& edges) {
    for (std::size_t tries = 0; tries < edges.size(); ++tries) {
      std::size_t taken = 0;
      forest.descend(std::array{tree},
                     [&](int, NodeId) { return taken < edges.size() ? edges[taken++] : kNone; });
    }
    return forest.path(tree);
  };
  const Path first = take(0, {0, 3, 0});  // Cells 0 4 1, and 1 4 0.
  const Path second = take(0, {1, 3, 0});
  CHECK(second.leaf == first.leaf);
  CHECK_FALSE(second.is_new);
  CHECK(forest.node(first.leaf).visits == 2);
  CHECK(forest.edge_visits(first.steps.back().edge) == 1);
  CHECK(forest.edge_visits(first.steps.front().edge) == 3);
  CHECK(take(1, {0, 3, 0}).leaf != first.leaf);
}

TEST_CASE("every path of a graph is a true line, whatever the key leaves out") {
  const auto [name, changes] =
      GENERATE(std::pair("go", "{size: 2, komi: 0.5}"), std::pair("pig", "{target: 8}"),
               std::pair("gridworld", "{max_steps: 9}"),
               std::pair("sokoban", "{max_steps: 8, rewards: boxoban}"));
  const GamePtr game = configured_game(name, changes);
  INFO(name);
  SearchGraph graph(*game, {.transpositions = true});
  const Forest& forest = graph.forest();
  graph.plant(turns_at(game->start()));
  Rng rng(0);
  std::set<std::uint64_t> states;
  for (int simulation = 0; simulation < 600; ++simulation) {
    descend_at_random(graph, rng);
    State state = game->start();
    std::set<NodeId> passed;
    for (const Step step : forest.path(0).steps) {
      REQUIRE(passed.insert(step.parent).second);
      REQUIRE(std::ranges::equal(forest.state(step.parent), state));
      REQUIRE(std::ranges::equal(forest.actions(step.parent), game->legal_actions(state)));
      REQUIRE(game->play(state, forest.edge(step.edge).action) == forest.rewards(step.edge));
      states.insert(hash_bytes(bytes_of(state)));
    }
    REQUIRE(forest.node(forest.path(0).leaf).is_over() == game->is_over(state));
    REQUIRE(forest.path(0).is_loop == passed.contains(forest.path(0).leaf));
  }
  CHECK(forest.size() < std::ssize(states));
}

TEST_CASE("moves that change nothing make no node and end their simulation") {
  const GamePtr sham = make_sham(configured_game(GENERATE("tictactoe", "gridworld")));
  SearchGraph graph(*sham, {.transpositions = true});
  graph.plant(turns_at(sham->start()));
  Rng rng(0);
  for (int simulation = 0; simulation < 50; ++simulation) descend_at_random(graph, rng);
  CHECK(graph.forest().size() == 1);
  CHECK(graph.effort(0).evaluations == 1);
  CHECK(graph.forest().node(0).visits == 51);
}

TEST_CASE("what a graph proves is what the solver says") {
  const GamePtr game = tictactoe_game();
  const std::unique_ptr<Solver> solver = solvers_for(game)();
  SearchGraph graph(*game, {.transpositions = GENERATE(false, true), .proving = Proving::kLines});
  graph.plant(turns_at(state_after(*game, "40")));
  Rng rng(0);
  for (int simulation = 0; simulation < 200'000 && !graph.proofs().is_proven(0); ++simulation)
    descend_at_random(graph, rng);
  REQUIRE(graph.proofs().is_proven(0));
  for (NodeId node = 0; node < graph.forest().size(); ++node) {
    if (graph.proofs().is_proven(node))
      REQUIRE(graph.proofs().values(node) == solver->solve(graph.forest().state(node)).values);
  }
}

}  // namespace
}  // namespace mctsnet
