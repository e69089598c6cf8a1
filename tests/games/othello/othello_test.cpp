#include <algorithm>
#include <sstream>
#include <string>
#include <vector>

#include "games/othello/rules.h"
#include "games/perft.h"
#include "games/position_file.h"
#include "games/tablebase.h"
#include "tests/support/catch.h"
#include "tests/support/configured_games.h"
#include "tests/support/failure.h"
#include "tests/support/outside_data.h"
#include "tests/support/playthrough.h"
#include "tests/support/positions.h"
#include "tests/support/random_positions.h"
#include "tests/support/scratch_folder.h"

namespace mctsnet {
namespace {

GamePtr othello_game(int size = 8) { return make_game(Othello(size)); }

/// A setup's text after its mover plays at `cell`, by walking the board. Empty if that is illegal.
std::string walked_move(std::string setup, int size, int cell) {
  if (setup[cell] != '-') return {};
  const char own = setup.back();
  const char other = own == 'X' ? 'O' : 'X';
  bool turned = false;
  for (int direction = 0; direction < 9; ++direction) {
    const auto cell_at = [&](int steps) {
      const int row = (cell / size) + (steps * ((direction / 3) - 1));
      const int column = (cell % size) + (steps * ((direction % 3) - 1));
      // Off the board is the space before the side to move.
      if (std::min(row, column) < 0 || std::max(row, column) >= size) return size * size;
      return (row * size) + column;
    };
    int steps = 1;
    while (setup[cell_at(steps)] == other) ++steps;
    if (setup[cell_at(steps)] != own) continue;
    for (; --steps > 0; turned = true) setup[cell_at(steps)] = own;
  }
  setup[cell] = own;
  setup.back() = other;
  return turned ? setup : "";
}

/// By plain minimax, counting letters at the end.
int brute_force_score(const Game& game, StateView state) {
  if (game.is_over(state)) {
    std::string setup = game.notation()->setup_text(state);
    const char own = setup.back();
    setup.resize(setup.size() - 2);
    const int lead = std::ranges::count(setup, own) - std::ranges::count(setup, own ^ 'X' ^ 'O');
    return lead + (std::clamp(lead, -1, 1) * std::ranges::count(setup, '-'));
  }
  int best = -game.spec().actions;
  for (const Action action : game.legal_actions(state)) {
    best = std::max(best, -brute_force_score(game, after(game, state, action)));
  }
  return best;
}

TEST_CASE("Othello's move sequences are as many as published") {
  const GamePtr game = othello_game();
  CHECK(perft(*game, game->start(), 9) ==
        std::vector<std::int64_t>{1, 4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288});
}

TEST_CASE("Othello's bitboards turn the discs that walking the board does") {
  const int size = GENERATE(4, 6, 8);
  const GamePtr game = othello_game(size);
  Rng rng(1);
  for (int round = 0; round < 20; ++round) {
    for (State state = game->start(); !game->is_over(state);
         game->play(state, random_action(*game, state, rng))) {
      const std::string setup = game->notation()->setup_text(state);
      std::vector<Action> legal;
      for (int cell = 0; cell < size * size; ++cell) {
        const std::string expected = walked_move(setup, size, cell);
        if (expected.empty()) continue;
        legal.push_back(cell);
        REQUIRE(game->notation()->setup_text(after(*game, state, cell)) == expected);
      }
      if (legal.empty()) legal.push_back(size * size);
      REQUIRE(legal_list(*game, state) == legal);
    }
  }
}

TEST_CASE("Othello is drawn by seat and encoded from the mover's side") {
  const GamePtr game = othello_game(4);
  States states;
  states.push_back(state_after(*game, "B1"));
  CHECK(game->draw(states[0]) ==
        "  a b c d\n"
        "1 . X . .\n"
        "2 . X X .\n"
        "3 . X O .\n"
        "4 . . . .\n");
  std::vector<float> planes(32);
  game->encode(states, planes);
  CHECK(planes == std::vector<float>{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0,  //
                                     0, 1, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0});
}

TEST_CASE("Othello passes only when forced and ends when neither can move") {
  const GamePtr game = othello_game(4);
  CHECK_THAT(failure_of([&] { parse_line(*game, "pass"); }), contains("not one of the legal"));

  State state = state_after(*game, "[XO-- ---- ---- ---- O]");
  CHECK(legal_list(*game, state) == std::vector<Action>{16});
  CHECK(game->play(state, 16) == PlayerValues{});
  CHECK(game->play(state, 2) == zero_sum(0, 1));
  CHECK(game->is_over(state));
  CHECK(solvers_for(game)()->score(state) == -16);

  state = state_after(*game, "[XO-- ---- ---- OOO- X]");
  CHECK(game->play(state, 2) == PlayerValues{});
  CHECK(game->is_over(state));
}

TEST_CASE("Othello refuses a size that it does not have") {
  const std::string size = GENERATE("2", "5", "10");
  CHECK_THAT(failure_of([&] { configured_game("othello", "{size: " + size + "}"); }),
             contains("size"));
}

TEST_CASE("Othello on 4x4 is won by the second player") {
  const GamePtr game = othello_game(4);
  const std::unique_ptr<Solver> solver = solvers_for(game)();
  CHECK(solver->solve(game->start()).values == zero_sum(1, 1));
  CHECK(solver->score(game->start()) == brute_force_score(*game, game->start()));
}

TEST_CASE("Othello's solver agrees with brute force") {
  const int size = GENERATE(4, 6, 8);
  const GamePtr game = othello_game(size);
  const std::unique_ptr<Solver> solver = solvers_for(game, {.megabytes = 1})();
  Rng rng(2);
  for (int index = 0; index < 36; ++index) {
    const int empty = 1 + (index % 9);
    const State state = random_position(*game, (size * size) - 4 - empty, rng);
    INFO(game->notation()->setup_text(state));
    require_same_solution(solver->solve(state), Tablebase(game).solve(state));
    REQUIRE(solver->score(state) == brute_force_score(*game, state));
  }
}

TEST_CASE("Othello's solver gives up at its limit and then goes on") {
  const GamePtr game = othello_game();
  const std::unique_ptr<Solver> solver = solvers_for(game, {.seconds = 0.01})();
  CHECK_THAT(failure_of<Unsolved>([&] { solver->solve(game->start()); }), contains("seconds"));
  CHECK_THAT(failure_of<Unsolved>([&] { solver->score(game->start()); }), contains("seconds"));
  Rng rng(3);
  const State late = random_position(*game, 57, rng);
  CHECK(solver->score(late) == brute_force_score(*game, late));
}

TEST_CASE("Othello board files are read however they were saved") {
  const std::string content =
      GENERATE("-X---XX--XO----- O; A1:-3; C1:+2;\n-----OX--XO----- X\n",
               "\xEF\xBB\xBF% Two boards\r\n\r\n-x---xx--xo----- o ;c1: 2 ;; a1:-3 % best\r\n"
               "# The start\r\n.... .WB. .*w. .... B;  ");
  const ScratchFolder folder;
  const GamePtr game = othello_game(4);
  const auto records = read_positions(*game, folder.write("boards.OBF", content));
  REQUIRE(records.size() == 2);
  CHECK(game->key(records[0].line.state) == game->key(state_after(*game, "b1")));
  CHECK(records[0].line.ply() == 1);
  CHECK(records[0].score == 2);
  CHECK(game->key(records[1].line.state) == game->key(game->start()));
  CHECK_FALSE(records[1].score.has_value());

  const auto passing = folder.write("pass.obf", "XO-------------- O; PS:-16;");
  CHECK(read_positions(*game, passing).front().score == -16);
  CHECK(read_positions(*game, folder.write("moves.txt", "b1a1")).front().line.ply() == 2);
}

TEST_CASE("Othello boards are left out with line and cause") {
  const auto [line, cause] = GENERATE(table<std::string, std::string>({
      {"-----OX--XO---- X", "game.size=4 takes 16 squares"},
      {"-----OX--XO-----;", "there are 16 letters"},
      {"-----OX--X0----- X", "letter 11 of the board"},
      {"-----OX--XO----- -", "the side to move"},
      {"-----OX--XO----- X; B1", "'b1' is not MOVE:SCORE"},
      {"-----OX--XO----- X; A1:+2", "'a1' has a score but is not a legal move"},
      {"-----OX--XO----- X; B1:+2.5", "no whole number"},
      {"-----OX--XO----- X; B1:+18", "from -16 to 16"},
  }));
  const ScratchFolder folder;
  const auto file = folder.write("bad.obf", "-----OX--XO----- X;\n\n" + line);
  const Records records = read_records(*othello_game(4), file);
  CHECK(records.usable.size() == 1);
  const std::string message = records.rejected.at(0);
  CHECK_THAT(message, contains("bad.obf:3: "));
  CHECK_THAT(message, contains(cause));
}

TEST_CASE("Othello's solver gives every move's score in FForum 1 to 19", "[.outside]") {
  const auto data = outside_data();
  if (!data) return;
  const GamePtr game = othello_game();
  const std::unique_ptr<Solver> solver = solvers_for(game)();
  const std::filesystem::path file = *data / "othello" / "fforum-1-19.obf";
  const std::vector<PositionRecord> records = read_positions(*game, file);
  REQUIRE(records.size() == 19);
  std::istringstream lines(read_text_file(file, kMaxPositionFileBytes));
  for (const PositionRecord& record : records) {
    std::string line;
    std::getline(lines, line);
    const State& state = record.line.state;
    CHECK(solver->score(state) == record.score);
    for (const MoveValue& move : solver->solve(state).moves) {
      const int score = -*solver->score(after(*game, state, move.action));
      CHECK_THAT(line, contains(fmt::format("{:c}{}:{:+};", 'A' + (move.action % 8),
                                            1 + (move.action / 8), score)));
      CHECK(move.value_for_mover == std::clamp(score, -1, 1));
    }
  }
}

TEST_CASE("Othello replays as in OpenSpiel", "[.outside]") {
  const auto data = outside_data();
  if (!data) return;
  check_playthrough(*othello_game(), *data / "playthroughs" / "othello.txt");
}

}  // namespace
}  // namespace mctsnet
