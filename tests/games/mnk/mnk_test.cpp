#include <string>
#include <vector>

#include "games/mnk/rules.h"
#include "games/perft.h"
#include "games/tablebase.h"
#include "tests/support/catch.h"
#include "tests/support/configured_games.h"
#include "tests/support/failure.h"
#include "tests/support/positions.h"

namespace mctsnet {
namespace {

/// Looks at every row of `k` cells in a drawing.
bool shows_row(const std::string& drawing, const MnkSettings& board) {
  const auto letter = [&](int row, int column) {
    const bool inside = row < board.height && column >= 0 && column < board.width;
    return inside ? drawing[2 * ((row * board.width) + column)] : '.';
  };
  for (int cell = 0; cell < board.width * board.height; ++cell) {
    const int row = cell / board.width;
    const int column = cell % board.width;
    if (letter(row, column) == '.') continue;
    for (const auto& [down, right] : {std::pair{0, 1}, {1, 0}, {1, 1}, {1, -1}}) {
      int length = 1;
      while (letter(row + (length * down), column + (length * right)) == letter(row, column)) {
        ++length;
      }
      if (length >= board.k) return true;
    }
  }
  return false;
}

TEST_CASE("mnk on three by three for two players is tic-tac-toe") {
  const GamePtr game = make_mnk({.width = 3, .height = 3, .players = 2});
  CHECK(perft(*game, game->start(), 9) == perft(*tictactoe_game(), tictactoe_game()->start(), 9));
  Tablebase tablebase(game);
  CHECK(tablebase.solve(game->start()).values == PlayerValues{});
  CHECK(tablebase.positions() == 5478);
}

TEST_CASE("mnk is won exactly when a row is on the board") {
  const MnkSettings board = GENERATE(MnkSettings{}, MnkSettings{7, 4, 4, 2},
                                     MnkSettings{3, 9, 3, 4}, MnkSettings{1, 8, 2, 2});
  const GamePtr game = make_mnk(board);
  Rng rng(1);
  for (int played = 0; played < 200; ++played) {
    for (State state = game->start(); !game->is_over(state);) {
      const int mover = game->mover(state);
      const PlayerValues rewards = game->play(state, random_action(*game, state, rng));
      const std::string drawing = game->draw(state);
      const bool is_won = shows_row(drawing, board);
      REQUIRE(rewards[mover] == (is_won ? 1 : 0));
      REQUIRE(rewards[0] + rewards[1] + rewards[2] + rewards[3] == Approx(0).margin(1e-6));
      REQUIRE(game->is_over(state) == (is_won || drawing.find('.') == std::string::npos));
    }
  }
}

TEST_CASE("mnk encodes the players in the order in which they move next") {
  const GamePtr game = make_mnk({.width = 5, .height = 1});
  States states;
  states.push_back(state_after(*game, "a1 b1 c1 d1"));
  CHECK(game->draw(states[0]) == "X O Y X .\n");
  std::vector<float> planes(game->spec().encoded_size());
  game->encode(states, planes);
  CHECK(planes == std::vector<float>{0, 1, 0, 0, 0,  //
                                     0, 0, 1, 0, 0,  //
                                     1, 0, 0, 1, 0});
}

TEST_CASE("mnk's solver averages over a player who can only choose the winner") {
  const GamePtr game = make_mnk({.width = 5, .height = 1, .k = 2});
  // X . . O . : after b1, O wins; after c1 or e1, X does. The third player loses all the same.
  const Solution solution = Tablebase(game).solve(state_after(*game, "a1 d1"));
  CHECK(solution.best_moves().size() == 3);
  CHECK(solution.values == PlayerValues{{0.5, 0, -0.5}});
}

TEST_CASE("mnk refuses a row that does not fit and a fifth player") {
  CHECK_THAT(failure_of([] { configured_game("mnk", "{k: 5}"); }), contains("does not fit"));
  CHECK_THAT(failure_of([] { configured_game("mnk", "{players: 5}"); }), contains("players"));
  CHECK_THAT(failure_of([] { solvers_for(make_mnk({15, 15, 5, 2})); }),
             contains("no exact solver"));
}

}  // namespace
}  // namespace mctsnet
