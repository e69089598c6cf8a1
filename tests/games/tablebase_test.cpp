#include "games/tablebase.h"

#include "core/thread_pool.h"
#include "tests/support/catch.h"
#include "tests/support/failure.h"
#include "tests/support/kalah.h"
#include "tests/support/positions.h"

namespace mctsnet {
namespace {

TEST_CASE("every solver of a game without its own finds what the others have solved") {
  const GamePtr game = make_game(Kalah(3, 3));
  const PlayerValues alone = Tablebase(game).solve(game->start()).values;
  // With no time at all, only a position that is known already has an answer.
  const auto hurried = [&] { return solvers_for(game, {.seconds = 0})()->solve(game->start()); };
  CHECK_THROWS_AS(hurried(), Unsolved);

  ThreadPool pool(4);
  std::array<PlayerValues, 4> together{};
  pool.for_each(
      4, [&](int index) { together.at(index) = solvers_for(game)()->solve(game->start()).values; });
  CHECK(std::ranges::count(together, alone) == 4);
  CHECK(hurried().values == alone);
}

TEST_CASE("a game's size is estimated, and one that is far too large is given up early") {
  // Each of tic-tac-toe's 5,478 positions has one ply.
  const GamePtr small = tictactoe_game();
  CHECK(estimate_positions(*small, small->start(), 20'000) == Approx(5478).epsilon(0.1));

  const GamePtr large = make_game(Kalah(6, 4));
  Tablebase tablebase(large);
  CHECK_THAT(failure_of<TooLarge>([&] { tablebase.solve(large->start()); }),
             contains("positions follow"));
  CHECK(tablebase.positions() < 500'000);
}

}  // namespace
}  // namespace mctsnet
