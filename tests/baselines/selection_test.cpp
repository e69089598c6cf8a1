// Which move UCT and PUCT try next.

#include <algorithm>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "tests/support/catch.h"
#include "tests/support/classic_search.h"

namespace mctsnet {
namespace {

/// The root move of each simulation, found by searching with every budget in turn.
std::string order_of(const Game& game, int simulations,
                     const std::function<std::unique_ptr<Agent>(int)>& agent_with) {
  std::string order;
  std::vector<int> before(game.spec().actions);
  for (int budget = 1; budget <= simulations; ++budget) {
    const std::vector<int> now = visits_of(decide(agent_with(budget), game.start()));
    order += std::to_string(std::ranges::mismatch(before, now).in1 - before.begin());
    before = now;
  }
  return order;
}

/// With priors of 0.7 and 0.3, and c = 1.
std::string puct_order(const GamePtr& game, int simulations, PuctSettings settings,
                       float root_value = 0) {
  settings.exploration = 1;
  const EvaluatorPtr network = planted(game, {{0.7F, 0.3F}, zero_sum(0, root_value)});
  return order_of(*game, simulations, [&](int budget) {
    settings.search.budget.simulations = budget;
    return make_puct(game, network, settings);
  });
}

TEST_CASE("PUCT visits moves in the order worked out by hand") {
  // N           1     2     3     4     5     6     7     8
  // Q = 0     .700  .495  .404  .467  .522  .572  .617  .660
  // Q = 0.5   .300  .424  .520  .800  .724  .684  .659  .641
  CHECK(puct_order(bandit({0, 0.5}), 8, {.first_play = FirstPlay::kZero}) == "00111110");
}

TEST_CASE("UCT visits moves in the order worked out by hand") {
  // N            3      4      5      6      7      8      9
  // Q = 0.5   1.548  1.333  1.232  1.273  1.197  1.145  1.105
  // Q = 0     1.048  1.177  1.269   .947   .986  1.020  1.048
  const GamePtr game = bandit({0.5, 0});
  const EvaluatorPtr network = planted(game, {{0, 1}});  // UCT must pay these priors no heed.
  const auto uct = [&](int budget) { return make_uct(game, network, {with_budget(budget), 1}); };
  CHECK(decide(uct(0), game->start()).policy == Floats{0.5, 0.5});
  CHECK(visits_of(decide(uct(2), game->start())) == std::vector{1, 1});
  CHECK(order_of(*game, 9, uct).substr(2) == "0010000");
}

TEST_CASE("the first-play value decides when PUCT tries a new move") {
  // The first move scores 0.5 + 0.7 / sqrt(N), and the other first play + 0.3 * sqrt(N).
  const GamePtr game = bandit({0.5, 0.5});
  CHECK(puct_order(game, 3, {.first_play = FirstPlay::kParentValue}, 0.5) == "001");
  CHECK(puct_order(game, 7, {.first_play = FirstPlay::kZero}, 0.5) == "0000001");
  CHECK(puct_order(game, 2, {.first_play_offset = 0.25}, 0.5) == "01");
  CHECK(puct_order(game, 3, {.first_play = FirstPlay::kZero, .first_play_offset = 0.5}) == "001");
}

TEST_CASE("scaled values make PUCT search any returns as it does 0 and 1") {
  const GamePtr large = bandit({40, 90}, 100);
  const std::string unit = puct_order(bandit({0, 1}), 40, {.first_play = FirstPlay::kZero});
  CHECK(puct_order(large, 40, {.scale_values = true}) == unit);
  CHECK(puct_order(large, 40, {.first_play = FirstPlay::kZero}) == std::string(40, '0'));
}

TEST_CASE("PUCT follows the prior from the very first visit") {
  const GamePtr game = tictactoe_game();
  const State state = state_after(*game, "014253");  // Cells 6, 7 and 8 are edges 0, 1 and 2.
  const Floats prior{0, 0, 0, 0, 0, 0, 0.125, 0.625, 0.25};
  const auto search = [&](int budget) {
    return make_puct(game, planted(game, {prior}), {with_budget(budget)})
        ->decide(turns_at(state, 20));
  };
  CHECK(search(0)[0].policy == prior);
  CHECK(share_of(7, search(0)) == 1);
  CHECK(share_of(7, search(1)) == 1);
}

}  // namespace
}  // namespace mctsnet
