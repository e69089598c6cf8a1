#include "games/forest.h"

#include <algorithm>
#include <vector>

#include "games/sham.h"
#include "tests/support/catch.h"
#include "tests/support/positions.h"
#include "tests/support/probe_games.h"

namespace mctsnet {
namespace {

int first_edge(int /*tree*/, NodeId /*node*/) { return 0; }

/// One simulation in the first tree that takes `edges` in turn, and then stops.
NodeId simulate(Forest& forest, const std::vector<int>& edges) {
  std::size_t taken = 0;
  forest.descend(std::array{0},
                 [&](int, NodeId) { return taken < edges.size() ? edges[taken++] : kNone; });
  return forest.path(0).leaf;
}

std::vector<NodeId> roots_of(Forest& forest, const Turns& turns, bool reuse = false) {
  forest.plant(turns, reuse);
  return forest.roots();
}

std::vector<NodeId> descend_both(Forest& forest, const Forest::EdgeChoice& choose) {
  forest.descend(std::array{0, 1}, choose);
  return {forest.path(0).leaf, forest.path(1).leaf};
}

TEST_CASE("a simulation adds one node to each tree") {
  const GamePtr game = tictactoe_game();
  Forest forest(*game);
  Turns turns = turns_at(game->start());
  turns.add(state_after(*game, "01"), 0, 1);
  const std::vector<NodeId> roots = roots_of(forest, turns, false);

  const std::vector<NodeId> leaves = descend_both(forest, [](int tree, NodeId) { return tree; });
  CHECK(forest.size() == 4);
  CHECK(std::ranges::equal(forest.state(leaves[0]), state_after(*game, "0")));
  CHECK(std::ranges::equal(forest.states(leaves)[1], state_after(*game, "013")));
  const Node& leaf = forest.node(leaves[1]);
  const Step step = forest.path(1).steps.at(0);
  CHECK(step.parent == roots[1]);
  CHECK(leaf.mover == 1);
  CHECK(leaf.edge_count == 6);
  CHECK(forest.edge(step.edge).action == 3);
  CHECK(forest.edge(step.edge).child == leaves[1]);
}

TEST_CASE("visits are counted from the leaf to the root") {
  const GamePtr game = tictactoe_game();
  Forest forest(*game);
  const NodeId root = roots_of(forest, turns_at(game->start()))[0];
  const NodeId child = simulate(forest, {4});
  const NodeId grandchild = simulate(forest, {4, 0});
  CHECK(simulate(forest, {4}) == child);  // Told to stop there.

  CHECK(forest.node(root).visits == 4);
  CHECK(forest.node(child).visits == 3);
  CHECK(forest.node(grandchild).visits == 1);
  CHECK(forest.edge_visits(forest.node(root).first_edge + 4) == 3);
  CHECK(forest.edge_visits(forest.node(root).first_edge) == 0);
}

TEST_CASE("a simulation passes through new chance nodes and ends with the game") {
  const GamePtr game = chance_game();
  Forest forest(*game);
  forest.plant(turns_at(game->start(), 2), false);
  const auto choose = [&](int tree, NodeId node) {
    return forest.node(node).is_chance() ? tree : 0;
  };

  const std::vector<NodeId> leaves = descend_both(forest, choose);
  CHECK(forest.size() == 6);
  CHECK(forest.node(leaves[0]).is_over());
  CHECK(forest.rewards(forest.path(0).steps.back().edge) == zero_sum(0, 1));
  CHECK(forest.node(leaves[1]).is_turn());
  CHECK(forest.node(forest.path(1).steps.back().parent).is_chance());

  CHECK(descend_both(forest, choose)[0] == leaves[0]);
  CHECK(forest.size() == 7);
}

TEST_CASE("reuse keeps the subtree of a game's own earlier search") {
  const GamePtr game = tictactoe_game();
  Forest forest(*game);
  const std::vector<NodeId> roots = roots_of(forest, turns_at(game->start(), 2), true);
  simulate(forest, {4});
  const NodeId kept = simulate(forest, {4, 0});
  simulate(forest, {4, 0, 0});
  const Turns later = turns_at(state_after(*game, "40"), 2);

  SECTION("and not another game's") {
    const std::vector<NodeId> next = roots_of(forest, later, true);
    CHECK(next[0] == kept);
    CHECK(forest.node(next[0]).visits == 2);
    CHECK(forest.node(next[1]).visits == 1);
    simulate(forest, {1});
    CHECK(forest.node(roots[0]).visits == 4);  // The new root is cut from what was above it.
  }
  SECTION("only when asked") {
    CHECK(forest.node(roots_of(forest, later, false)[0]).visits == 1);
    CHECK(forest.size() == 2);
  }
}

TEST_CASE("of two ways to a position reuse keeps the one searched more") {
  const GamePtr game = tictactoe_game();
  const std::vector<std::vector<int>> ways{{0, 3, 0}, {1, 3, 0}};  // Cells 0 4 1, and 1 4 0.
  const int favoured = GENERATE(0, 1);
  Forest forest(*game);
  forest.plant(turns_at(game->start()), true);
  for (const std::vector<int>& way : ways) {
    for (std::size_t ply = 0; ply < way.size(); ++ply) simulate(forest, way);
  }
  const NodeId kept = simulate(forest, ways[favoured]);
  CHECK(roots_of(forest, turns_at(state_after(*game, "041")), true)[0] == kept);
}

TEST_CASE("a forest refuses what it cannot search") {
  const GamePtr game = chance_game();
  Forest forest(*game);
  CHECK_THROWS_WITH(forest.plant(turns_at(state_after(*game, "0")), false),
                    contains("a player is to move"));
  CHECK_THROWS_WITH(forest.plant(turns_at(state_after(*game, "00")), false),
                    contains("a player is to move"));

  forest.plant(turns_at(game->start()), false);
  CHECK_THROWS_WITH(simulate(forest, {2}), contains("one of the node's edges"));
  CHECK_THROWS_WITH(simulate(forest, {-2}), contains("one of the node's edges"));

  Turns one_game_twice = turns_at(game->start());
  one_game_twice.add(game->start(), 1, 0);
  CHECK_THROWS_WITH(roots_of(forest, one_game_twice, true), contains("another game"));
}

TEST_CASE("a tree in the sham game grows and never leaves its root's position") {
  const GamePtr real = tictactoe_game();
  const GamePtr sham = make_sham(real);
  const State about_to_win = state_after(*real, "1324");
  CHECK(sham->spec().identity() == real->spec().identity());
  CHECK(legal_list(*sham, about_to_win) == legal_list(*real, about_to_win));
  Rng rng(1);
  CHECK(sham->rollout(about_to_win, rng) == PlayerValues{});

  Forest forest(*sham);
  NodeId above = roots_of(forest, turns_at(about_to_win))[0];
  for (int simulation = 0; simulation < 2 * real->spec().max_plies; ++simulation) {
    forest.descend(std::array{0}, first_edge);
    const NodeId leaf = forest.path(0).leaf;
    REQUIRE(forest.path(0).steps.back().parent == above);
    REQUIRE(forest.rewards(forest.path(0).steps.back().edge) == PlayerValues{});
    REQUIRE(std::ranges::equal(forest.state(leaf), about_to_win));
    above = leaf;
  }
}

}  // namespace
}  // namespace mctsnet
