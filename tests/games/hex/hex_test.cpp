#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "games/hex/rules.h"
#include "games/tablebase.h"
#include "tests/support/catch.h"
#include "tests/support/configured_games.h"
#include "tests/support/failure.h"
#include "tests/support/outside_data.h"
#include "tests/support/playthrough.h"
#include "tests/support/positions.h"
#include "tests/support/random_positions.h"

namespace mctsnet {
namespace {

GamePtr hex_game(int size, bool has_swap) { return make_game(Hex(size, has_swap)); }

/// Whether the player's cells join their edges, by walking the board.
bool walks_across(std::vector<int> owners, int size, int player) {
  std::vector<Square> open;
  open.reserve(size);
  for (int along = 0; along < size; ++along) {
    open.push_back(player == 0 ? Square{0, along} : Square{along, 0});
  }
  while (!open.empty()) {
    const auto [row, column] = open.back();
    open.pop_back();
    if (std::min(row, column) < 0 || std::max(row, column) >= size) continue;
    if (owners[(row * size) + column] != player) continue;
    if ((player == 0 ? row : column) == size - 1) return true;
    owners[(row * size) + column] = -1;
    for (const int step : {-1, 1}) {
      open.insert(open.end(),
                  {{row + step, column}, {row, column + step}, {row + step, column - step}});
    }
  }
  return false;
}

/// The first player's expected return when every move is random.
double random_play_value(const Game& game, StateView state) {
  const ActionList actions = game.legal_actions(state);
  double value = 0;
  for (const Action action : actions) {
    State next = copy_of(state);
    const float reward = game.play(next, action)[0];
    value += (reward + random_play_value(game, next)) / actions.size();
  }
  return value;
}

std::string winning_moves(const GamePtr& game, std::string_view moves = "") {
  const State state = state_after(*game, moves);
  std::vector<std::string> texts;
  for (const MoveValue& move : solvers_for(game)()->solve(state).moves) {
    if (move.value_for_mover == 1) texts.push_back(game->action_text(state, move.action));
  }
  return fmt::format("{}", fmt::join(texts, " "));
}

TEST_CASE("Hex ends exactly when a walk joins the mover's edges") {
  const int size = GENERATE(range(1, 14));
  const GamePtr game = hex_game(size, false);
  Rng rng(1);
  for (int round = 0; round < 10; ++round) {
    std::vector<int> owners(size * size, -1);
    for (State state = game->start(); !game->is_over(state);) {
      const int player = game->mover(state);
      const Action cell = random_action(*game, state, rng);
      owners[cell] = player;
      const bool wins = walks_across(owners, size, player);
      REQUIRE(game->play(state, cell) == zero_sum(player, wins ? 1 : 0));
      REQUIRE(game->is_over(state) == wins);
    }
  }
}

TEST_CASE("Hex's swap transposes and recolours the first stone") {
  const GamePtr game = hex_game(3, true);
  const State swapped = state_after(*game, "b1 swap");
  CHECK(game->draw(swapped) ==
        "   a b c\n"
        " 1 . . .\n"
        "  2 O . .\n"
        "   3 . . .\n");
  CHECK(game->mover(swapped) == 0);
  for (const char* const moves : {"swap", "b1 swap swap", "b1 swap b1 swap", "a1 a2 a3 swap"}) {
    CHECK_THAT(failure_of([&] { parse_line(*game, moves); }), contains("'swap', is not one of"));
  }
  CHECK_THAT(failure_of([] { parse_line(*hex_game(3, false), "b1 swap"); }), contains("'swap'"));
}

TEST_CASE("Hex is encoded as own, other, colour and may swap") {
  const GamePtr game = hex_game(2, true);
  States states;
  for (const char* const moves : {"b1", "b1 swap", "b1 swap a1"}) {
    states.push_back(state_after(*game, moves));
  }
  std::vector<float> planes(48);
  game->encode(states, planes);
  CHECK(planes == std::vector<float>{0, 0, 0, 0, 0, 1, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1,  //
                                     0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0,  //
                                     0, 0, 1, 0, 1, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0});
}

TEST_CASE("Hex is 11x11 with swap unless configured otherwise") {
  const GamePtr game = configured_game("hex");
  CHECK(game->spec().actions == 122);
  CHECK(parse_line(*game, "A11swapa1a10").moves == std::vector<Action>{110, 121, 0, 99});
  CHECK_THAT(failure_of([] { configured_game("hex", "{size: 14}"); }), contains("size"));
  CHECK_THAT(failure_of([] { configured_game("hex", "{swap: 2}"); }), contains("swap"));
}

TEST_CASE("Hex's rollouts have the mean of random play") {
  constexpr int kRollouts = 20'000;
  const auto [size, plies] =
      GENERATE(table<int, int>({{2, 0}, {2, 1}, {3, 1}, {3, 2}, {3, 3}, {13, 162}, {13, 163}}));
  const GamePtr game = hex_game(size, true);
  Rng rng(2);
  const State state = random_position(*game, plies, rng);
  double sum = 0;
  for (int rollout = 0; rollout < kRollouts; ++rollout) sum += game->rollout(state, rng)[0];
  CHECK(sum / kRollouts ==
        Approx(random_play_value(*game, state)).margin(4 / std::sqrt(kRollouts)));
}

TEST_CASE("Hex's solver finds the known winning first moves") {
  CHECK(winning_moves(hex_game(3, false)) == "c1 a2 b2 c2 a3");
  CHECK(winning_moves(hex_game(4, false)) == "d1 c2 b3 a4");
}

TEST_CASE("Hex with swap is won by swapping exactly the winning first moves") {
  const GamePtr game = hex_game(4, true);
  CHECK(winning_moves(game).empty());
  for (int cell = 0; cell < 16; ++cell) {
    const std::string move = cell_text(cell, 4);
    const std::string answers = winning_moves(game, move);
    INFO(move << ": " << answers);
    CHECK_FALSE(answers.empty());
    CHECK((answers == "swap") == ((cell / 4) + (cell % 4) == 3));
  }
}

TEST_CASE("Hex's solver agrees with brute force on every small position") {
  const GamePtr game = hex_game(GENERATE(1, 2, 3), GENERATE(false, true));
  const std::unique_ptr<Solver> solver = solvers_for(game)();
  Tablebase tablebase(game);
  const States positions = all_positions(*game);
  for (int index = 0; index < positions.size(); ++index) {
    require_same_solution(solver->solve(positions[index]), tablebase.solve(positions[index]));
  }
}

TEST_CASE("Hex's solver agrees with brute force late on larger boards") {
  const int size = GENERATE(4, 5, 7, 11, 13);
  const GamePtr game = hex_game(size, false);
  const std::unique_ptr<Solver> solver = solvers_for(game, {.megabytes = 1})();
  Rng rng(3);
  for (int index = 0; index < 16; ++index) {
    const State state = random_position(*game, (size * size) - 9 - (index % 2), rng);
    INFO(game->draw(state));
    require_same_solution(solver->solve(state), Tablebase(game).solve(state));
  }
}

TEST_CASE("Hex's solver gives up at its limit and then goes on") {
  const GamePtr game = hex_game(11, true);
  const std::unique_ptr<Solver> solver = solvers_for(game, {.seconds = 0.01})();
  CHECK_THAT(failure_of<Unsolved>([&] { solver->solve(game->start()); }), contains("seconds"));
  Rng rng(4);
  const State late = random_position(*game, 116, rng);
  require_same_solution(solver->solve(late), Tablebase(game).solve(late));
}

TEST_CASE("Hex replays as in OpenSpiel", "[.outside]") {
  const auto data = outside_data();
  if (!data) return;
  check_playthrough(*hex_game(5, false), *data / "playthroughs" / "hex_5x5.txt");
}

}  // namespace
}  // namespace mctsnet
