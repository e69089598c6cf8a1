// Which move a finished search plays.

#include <cmath>
#include <vector>

#include "tests/support/catch.h"
#include "tests/support/classic_search.h"
#include "tests/support/failure.h"

namespace mctsnet {
namespace {

TEST_CASE("a proof outweighs visits") {
  const auto search = [](const Floats& rewards, int budget, bool solver) {
    const GamePtr game = bandit(rewards);
    const PuctSettings settings{with_budget(budget, {.proves_outcomes = solver}), 100};
    return decide(make_puct(game, planted(game, {{0.76F, 0.24F, 0}}), settings), game->start());
  };
  // The fourth simulation is the first to take move 1.
  CHECK(search({0, 1, 0}, 4, false).action == 0);
  CHECK(search({0, 1, 0}, 4, true).action == 1);
  CHECK(search({0, 1, 0}, 4, true).policy == Floats{0, 1, 0});

  CHECK(search({-1, 0, 0}, 1, false).action == 0);
  CHECK(search({-1, 0, 0}, 1, true).action == 1);
  CHECK(search({-1, -1, 0}, 2, true).policy == Floats{0, 0, 1});
  CHECK(search({-1, -1, -1}, 10, true).value_for_mover == -1.0F);
}

TEST_CASE("each move rule picks its own move") {
  const GamePtr game = bandit({0, 0.375, 0.5, 0.75});
  const EvaluatorPtr network = planted(game, {{0.62F, 0.33F, 0.05F, 0}});
  const auto search = [&](TreeSearchSettings settings) {
    return decide(make_puct(game, network, {with_budget(20, settings), 1000}), game->start());
  };
  REQUIRE(visits_of(search({})) == std::vector{13, 6, 1, 0});
  CHECK(search({.move_rule = MoveRule::kVisits}).action == 0);
  CHECK(search({.move_rule = MoveRule::kMean}).action == 2);
  // 0 - 0.139, 0.375 - 0.204 and 0.5 - 0.5; but nothing is taken from a proven value.
  CHECK(search({.move_rule = MoveRule::kLowerBound}).action == 1);
  CHECK(search({.move_rule = MoveRule::kLowerBound, .proves_outcomes = true}).action == 2);
}

TEST_CASE("the minimax rule plays the best of the three most visited moves") {
  const auto search = [](const Floats& rewards) {
    const GamePtr game = bandit(rewards);
    const EvaluatorPtr network = planted(game, {{0.1F, 0.2F, 0.3F, 0.4F}});
    const PuctSettings settings{with_budget(40, {.move_rule = MoveRule::kMinimax}), 1000};
    return decide(make_puct(game, network, settings), game->start());
  };
  CHECK(search({1, 0.5, 0.25, 0}).action == 1);
  CHECK(search({1, 0.5, 0.5, 0}).action == 2);

  // Five simulations see nothing of the fork that follows any move but 1, 3, 5 or 7.
  const GamePtr game = tictactoe_game();
  const EvaluatorPtr network = planted(game, {{0, 0.2F, 0.5F, 0, 0, 0, 0.3F, 0, 0}});
  const PuctSettings settings{with_budget(5, {.move_rule = MoveRule::kMinimax})};
  const Decision decision = decide(make_puct(game, network, settings), state_after(*game, "048"));
  CHECK(decision.action == 1);
  CHECK(decision.cost.nodes > 0);
  CHECK(decision.cost.network_calls > 0);
  CHECK_THAT(failure_of([&] { make_puct(three_player_game(), network, settings); }),
             contains("3 players"));
}

TEST_CASE("a decision lists every root move with its visits and its mean") {
  const GamePtr game = bandit({0.25, -0.5, 1});
  const EvaluatorPtr network = planted(game, {{0.75, 0.25, 0}});
  const Decision decision = decide(make_puct(game, network, {with_budget(8), 1000}), game->start());
  REQUIRE(decision.root_moves.size() == 3);
  CHECK((decision.root_moves[0].visits == 6 && decision.root_moves[0].value_for_mover == 0.25F));
  CHECK((decision.root_moves[1].visits == 2 && decision.root_moves[1].value_for_mover == -0.5F));
  CHECK((decision.root_moves[2].visits == 0 && !decision.root_moves[2].value_for_mover));

  const GamePtr board = tictactoe_game();
  const std::vector<RootMove> root =
      decide(make_uct(board, planted(board), {with_budget(50)}), state_after(*board, "0314627"))
          .root_moves;
  REQUIRE(root.size() == 2);
  CHECK((root[0].action == 5 && root[0].value_for_mover == 1.0F));
  CHECK(root[0].visits + root[1].visits == 50);
}

TEST_CASE("of moves with equal visits the better mean is played") {
  const GamePtr game = bandit({0, 0.5, 0.25});
  CHECK(share_of(
            1,
            make_uct(game, planted(game), {with_budget(3)})->decide(turns_at(game->start(), 20))) ==
        1);
}

TEST_CASE("temperature draws moves by their visits and never overflows") {
  const GamePtr game = bandit({0, 0, 0});
  const EvaluatorPtr network = planted(game, {{0.75, 0.25, 0}});
  const auto play = [&](double temperature, int budget, int games) {
    return make_puct(game, network, {with_budget(budget, {.temperature = temperature})})
        ->decide(turns_at(game->start(), games));
  };
  for (const double cold : {0.0, 1e-6, 0.01}) CHECK(share_of(0, play(cold, 10'000, 10)) == 1);
  CHECK(share_of(0, play(0.5, 40, 2000)) == Approx(0.9).margin(0.03));
  CHECK(share_of(0, play(1, 40, 2000)) == Approx(0.75).margin(0.04));
  const std::vector<Decision> hot = play(100, 40, 2000);
  CHECK(share_of(0, hot) == Approx(0.5).margin(0.05));
  CHECK(share_of(2, hot) == 0);
}

}  // namespace
}  // namespace mctsnet
