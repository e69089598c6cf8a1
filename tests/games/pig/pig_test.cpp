#include <algorithm>
#include <vector>

#include "core/thread_pool.h"
#include "games/pig/rules.h"
#include "tests/support/catch.h"
#include "tests/support/failure.h"
#include "tests/support/positions.h"

namespace mctsnet {
namespace {

TEST_CASE("pig adds rolls up until the player holds or rolls a one") {
  const GamePtr game = make_game(Pig(20));
  const auto shown = [&](const char* moves) { return game->draw(state_after(*game, moves)); };
  CHECK(shown("roll 4 roll 6") == "X 0, O 0, to 20\nX has 10 this turn\n");
  CHECK(shown("roll 4 roll 6 hold roll") == "X 10, O 0, to 20\nO has 0 this turn and is rolling\n");
  CHECK(shown("roll4hold roll5roll1") == "X 4, O 0, to 20\nX has 0 this turn\n");
  CHECK_THAT(failure_of([&] { shown("hold"); }), contains("legal moves: roll"));

  Line line = parse_line(*game, "roll 1 roll 6 roll 6 hold roll 1 roll 6 roll");
  CHECK(game->key(after(*game, line.state, 0)) ==
        game->key(state_after(*game, "roll 1 roll 6 roll 6 hold")));
  CHECK(line.play(*game, 1) == zero_sum(1, 1));
  CHECK(game->is_over(line.state));
}

TEST_CASE("pig is drawn if only ones come up") {
  const GamePtr game = make_game(Pig(2));
  State state = game->start();
  for (int ply = 0; ply < game->spec().max_plies; ++ply) {
    REQUIRE_FALSE(game->is_over(state));
    REQUIRE(game->play(state, 0) == PlayerValues{});
  }
  CHECK(game->is_over(state));
}

TEST_CASE("pig to 100 is won by the first player 53.06% of the time") {
  const GamePtr game = make_game(Pig(100));
  const SolverFactory solvers = solvers_for(game);
  std::vector<float> values(4);
  ThreadPool pool(4);
  pool.for_each(4, [&](int index) { values[index] = solvers()->solve(game->start()).values[0]; });
  for (const float value : values) CHECK((1 + value) / 2 == Approx(0.5306).margin(5e-5));
}

TEST_CASE("pig to 2 is won by whoever first rolls more than a one") {
  const GamePtr game = make_game(Pig(2));
  // p = 5/6 + (1 - p) / 6
  CHECK(solvers_for(game)()->solve(game->start()).values[0] == Approx((2 * 6.0 / 7) - 1));
}

TEST_CASE("pig's values follow from the rules in every position") {
  const GamePtr game = make_game(Pig(24));
  const auto solver = solvers_for(game)();
  const States positions = all_positions(*game);
  for (int index = 0; index < positions.size(); ++index) {
    const StateView state = positions[index];
    const Solution solution = solver->solve(state);
    const int mover = game->mover(state);
    const int viewer = std::max(mover, 0);
    std::vector<float> outcomes;
    double mean = 0;
    for (const Action action : game->legal_actions(state)) {
      State next = copy_of(state);
      const PlayerValues rewards = game->play(next, action);
      outcomes.push_back((rewards + solver->solve(next).values)[viewer]);
      mean += outcomes.back() / Pig::kFaces;
    }
    const bool is_turn = mover != kChance && !outcomes.empty();
    REQUIRE(solution.values[viewer] ==
            Approx(is_turn ? std::ranges::max(outcomes) : mean).margin(1e-6));
    REQUIRE(solution.moves.size() == (is_turn ? outcomes.size() : 0));
    for (const MoveValue& move : solution.moves) {
      REQUIRE(move.value_for_mover == Approx(outcomes[move.action]).margin(1e-6));
    }
  }
}

TEST_CASE("pig's solvers share one table and keep to their limits") {
  const GamePtr game = make_game(Pig(40));
  const auto hurried = solvers_for(game, {.seconds = 0})();
  CHECK_THAT(failure_of<Unsolved>([&] { hurried->solve(game->start()); }), contains("seconds"));
  const PlayerValues values = solvers_for(game)()->solve(game->start()).values;
  CHECK(hurried->solve(game->start()).values == values);

  const GamePtr large = make_game(Pig(500));
  CHECK_THAT(
      failure_of<Unsolved>([&] { solvers_for(large, {.megabytes = 1})()->solve(large->start()); }),
      contains("megabytes"));
}

}  // namespace
}  // namespace mctsnet
