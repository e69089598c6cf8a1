// Sokoban's rules, generator and solver.
#include <cmath>
#include <deque>
#include <set>
#include <sstream>

#include "games/position_file.h"
#include "games/puzzle.h"
#include "tests/support/catch.h"
#include "tests/support/configured_games.h"
#include "tests/support/failure.h"
#include "tests/support/outside_data.h"
#include "tests/support/positions.h"

namespace mctsnet {
namespace {

constexpr Action kUp = 0;
constexpr Action kDown = 1;
constexpr Action kLeft = 2;
constexpr Action kRight = 3;

GamePtr sokoban(const std::string& changes = "{}") { return configured_game("sokoban", changes); }

TEST_CASE("Sokoban's hints show the shortest walks and where a box can still be pushed") {
  const GamePtr game = sokoban("{size: 6, boxes: 1}");
  States states;
  states.push_back(state_after(*game, "[6#|#@3-#|#-$--#|#--.-#|#4-#|6#]"));
  std::vector<float> planes(360);
  encode_for_network(*game, states, true, planes);
  // Of the four inner rows: the steps or pushes, or a dash.
  const auto drawn = [&](int plane) {
    std::string text;
    for (int cell = 0; cell < 16; ++cell) {
      const float closeness = planes[(36 * plane) + 7 + (6 * (cell / 4)) + (cell % 4)];
      text += closeness == 0 ? "-"
                             : fmt::format("{}", std::lround(std::log(closeness) / std::log(0.9)));
    }
    return text;
  };
  CHECK(drawn(4 + kUp) == "----------------");
  CHECK(drawn(4 + kDown) == "----1---23453456");
  CHECK(drawn(4 + kLeft) == "----------------");
  CHECK(drawn(4 + kRight) == "-123--34--45--56");
  CHECK(drawn(8) == "-----21--10-----");
  CHECK(drawn(9) == "-----00--00-----");
}

/// Forwards, by the rules alone.
std::optional<int> fewest_moves_by_trying_all(const Game& game, const State& start) {
  std::set<std::uint64_t> seen{game.key(start)};
  for (std::deque<std::pair<State, int>> queue{{start, 0}}; !queue.empty(); queue.pop_front()) {
    const auto& [state, moves] = queue.front();
    if (game.is_solved(state)) return moves;
    for (const Action action : game.legal_actions(state)) {
      const State next = after(game, state, action);
      if (seen.insert(game.key(next)).second) queue.emplace_back(next, moves + 1);
    }
  }
  return std::nullopt;
}

Line best_line(const Game& game, Solver& solver, const State& start) {
  Line line = Line::from(start);
  while (!game.is_over(line.state)) line.play(game, solver.solve(line.state).best_moves().front());
  return line;
}

TEST_CASE("sokoban: a box is pushed only onto free floor, and never pulled") {
  const GamePtr game = sokoban();
  const std::string level = "[7#|#..-..#|#-$@$$#|#--$--#|7#]";
  CHECK(legal_list(*game, state_after(*game, level)) == std::vector{kUp, kLeft});
  CHECK(game->draw(state_after(*game, level + "Lu")) ==
        "#######\n"
        "#.+ ..#\n"
        "#$  $$#\n"
        "#  $  #\n"
        "#######\n");
  CHECK(legal_list(*game, state_after(*game, "[8#|#@$$-..#|#------#|8#]")) == std::vector{kDown});

  const State stuck = state_after(*game, "[6#|#@$#.#|6#]");
  CHECK((game->is_over(stuck) && !game->is_solved(stuck)));
}

TEST_CASE("sokoban: rewards are for solving, or Boxoban's") {
  const GamePtr shaped = sokoban("rewards: boxoban");
  State last_push = state_after(*shaped, "[5#|#@$.#|5#]");
  State same_push = last_push;
  CHECK(sokoban()->play(same_push, kRight)[0] == 1);
  CHECK(shaped->play(last_push, kRight)[0] == Approx(10.9));

  State state = state_after(*shaped, "[9#|#@-$.--.#|#-----$-#|#-------#|9#]");
  for (const double reward : {-0.1, 0.9, -1.1}) {
    CHECK(shaped->play(state, kRight)[0] == Approx(reward));
  }
}

TEST_CASE("sokoban: Boxoban's step limit holds for levels of its shape, unless one is set") {
  const auto steps_until_over = [](const Game& game, State state) {
    // Paces to and fro.
    int steps = 0;
    for (Action move = game.legal_actions(state)[0]; !game.is_over(state); move ^= 1, ++steps) {
      game.play(state, move);
    }
    return steps;
  };
  const GamePtr game = sokoban();
  const State small = state_after(*game, "[7#|#-@-$.#|7#]");
  CHECK(steps_until_over(*game, game->start()) == 120);
  CHECK(steps_until_over(*game, small) == 8 * 21);
  CHECK(steps_until_over(*sokoban("rewards: boxoban"), small) == 120);
  const std::string room = "|#8-#|#@7-#|#-4$3-#|#-4.3-#|4(#8-#|)10#]";
  CHECK(steps_until_over(*game, state_after(*game, "[10#" + room)) == 120);
  CHECK(steps_until_over(*game, state_after(*game, "[-9#" + room)) == 800);
  CHECK(steps_until_over(*sokoban("max_steps: 7"), small) == 7);
}

TEST_CASE("sokoban: a small level is padded with wall, and a large one refused") {
  const GamePtr game = sokoban("{size: 6, boxes: 1}");
  std::vector<float> planes(game->spec().encoded_size());
  States states;
  states.push_back(state_after(*game, "[5#|#@$.#|-3#]"));
  game->encode(states, planes);
  std::vector<float> expected(planes.size());
  std::fill_n(expected.begin(), 36, 1.0F);
  expected[7] = expected[8] = expected[9] = 0;
  expected[36 + 9] = expected[72 + 8] = expected[108 + 7] = 1;
  CHECK(planes == expected);

  states.clear();
  states.push_back(state_after(*game, "[7#|#@$-.-#|7#]"));
  CHECK_THAT(failure_of([&] { game->encode(states, planes); }),
             contains("7 wide and 3 high does not fit a network"));
}

TEST_CASE("sokoban: a level that is not square turns with its moves") {
  const GamePtr game = sokoban();
  const Line line = parse_line(*game, "[6#|#----#|#@$--#|#--.-#|6#]RurD");
  for (int symmetry = 0; symmetry < game->spec().symmetries; ++symmetry) {
    State image = line.origin;
    game->transform(image, symmetry);
    CHECK(game->draw(image).find('\n') == (symmetry < 4 ? 6U : 5U));
    for (const Action move : line.moves) game->play(image, game->transform_action(move, symmetry));
    CHECK(game->is_solved(image));
  }
}

TEST_CASE("sokoban: generated levels are distinct, solvable in time and not trivial") {
  constexpr int kLevels = 30;
  const GamePtr game = sokoban();
  const std::unique_ptr<Solver> solver = solvers_for(game)();
  std::set<std::uint64_t> keys;
  int moves = 0;
  for (std::uint64_t seed = 0; seed < kLevels; ++seed) {
    const State level = game->level(seed);
    const std::string board = game->draw(level);
    INFO(board);
    REQUIRE(std::ranges::equal(level, game->level(seed)));
    REQUIRE(board.size() == 110);
    REQUIRE(std::ranges::count(board, '$') == 4);
    REQUIRE(std::ranges::count(board, '.') == 4);
    const Line line = best_line(*game, *solver, level);
    REQUIRE(game->is_solved(line.state));
    REQUIRE(solver->score(level) == line.ply());
    keys.insert(canonical_key(*game, level));
    moves += line.ply();
  }
  CHECK(keys.size() == kLevels);
  CHECK(moves > 25 * kLevels);
}

TEST_CASE("sokoban: every size generates levels with as many boxes as it allows") {
  for (int size = 6; size <= 16; ++size) {
    const int boxes = std::min(size - 4, 6);
    const GamePtr game = sokoban(fmt::format("{{size: {}, boxes: {}}}", size, boxes));
    CHECK(std::ranges::count(game->draw(game->level(size)), '$') == boxes);
  }
  CHECK_THAT(failure_of([] { sokoban("{size: 6, boxes: 3}"); }), contains("boxes"));
}

TEST_CASE("sokoban: the solver labels every move as a forward search does") {
  const GamePtr game = sokoban("{size: 6, boxes: 2, max_steps: 1000}");
  const std::unique_ptr<Solver> solver = solvers_for(game)();
  Rng rng(1);
  int dead = 0;
  int alive = 0;
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    State state = game->level(seed);
    for (int step = 0; step < 20 && !game->is_over(state); ++step) {
      INFO(game->draw(state));
      const Solution solution = solver->solve(state);
      REQUIRE(solution.moves.size() == legal_list(*game, state).size());
      for (const MoveValue& move : solution.moves) {
        const State next = after(*game, state, move.action);
        const std::optional<int> moves = fewest_moves_by_trying_all(*game, next);
        REQUIRE(solver->score(next) == moves);
        REQUIRE(move.value_for_mover == Approx(moves ? std::pow(0.97, *moves) : 0));
        ++(moves ? alive : dead);
      }
      game->play(state, random_action(*game, state, rng));
    }
  }
  CHECK(std::min(dead, alive) > 10);
}

TEST_CASE("sokoban: the solver knows dead positions, and boxes that are walled off") {
  const GamePtr game = sokoban();
  const std::unique_ptr<Solver> solver = solvers_for(game)();
  const auto score = [&](const char* setup) { return solver->score(state_after(*game, setup)); };
  CHECK_FALSE(score("[6#|#$-@.#|6#]").has_value());
  CHECK_FALSE(score("[8#|#.-$$-.#|#--@---#|8#]").has_value());
  CHECK_FALSE(score("[7#|#@.$--#|7#]").has_value());
  CHECK(score("[7#|#-.$-@#|7#]") == 2);
  CHECK(score("[9#|#@$.#-*-#|9#]") == 1);
  CHECK_FALSE(score("[9#|#@$.#-$.#|9#]").has_value());
  CHECK_FALSE(score("[9#|#-$.#@$.#|9#]").has_value());
  CHECK(score("[5#|#@-*#|5#]") == 0);
  CHECK(solver->solve(state_after(*game, "[6#|#$-@.#|6#]")).values[0] == 0);
}

TEST_CASE("sokoban: with Boxoban's rewards a value is what the shortest solution earns") {
  const GamePtr game = sokoban("{size: 7, boxes: 2, rewards: boxoban}");
  const std::unique_ptr<Solver> solver = solvers_for(game)();
  State state = game->start();
  const float value = solver->solve(state).values[0];
  const Line line = best_line(*game, *solver, state);
  CHECK(solver->score(state) == line.ply());
  float earned = 0;
  for (const Action move : line.moves) earned += game->play(state, move)[0];
  CHECK(value == Approx(earned));
}

TEST_CASE("sokoban: a solution of thousands of moves still has a best move") {
  const std::vector<MoveDistance> moves{{0, 5001}, {1, 4999}, {2, std::nullopt}};
  CHECK(discounted_solution(moves).best_moves() == std::vector<Action>{1});
}

TEST_CASE("sokoban: the solver stops at its limits and goes on with other levels") {
  const GamePtr game = sokoban();
  const State hall = state_after(*game, "[14#|#@11-#|#-6$5-#|5(#12-#|)#6-6.#|14#]");
  for (const SolverLimits& limits : {SolverLimits{.megabytes = 1}, SolverLimits{.seconds = 0}}) {
    const std::unique_ptr<Solver> solver = solvers_for(game, limits)();
    CHECK_THAT(failure_of<Unsolved>([&] { solver->solve(hall); }),
               contains(limits.megabytes == 1 ? "solver.megabytes" : "solver.seconds"));
    CHECK(solver->score(state_after(*game, "[6#|#@$-.#|6#]")) == 2);
  }
}

TEST_CASE("sokoban: the solver agrees with the records of classic collections", "[.outside]") {
  const auto data = outside_data();
  if (!data) return;
  const GamePtr game = sokoban();
  const auto levels_agreeing = [&](const char* collection, const char* record_file) {
    const std::filesystem::path folder = *data / "sokoban" / "classic";
    std::istringstream records(read_text_file(folder / record_file, std::size_t{1} << 16));
    const std::unique_ptr<Solver> solver = solvers_for(game, {.megabytes = 8})();
    int agreeing = 0;
    for (const PositionRecord& level : read_positions(*game, folder / collection)) {
      INFO(level.source);
      std::string record;
      std::getline(records, record);
      try {
        const Line line = best_line(*game, *solver, level.line.state);
        REQUIRE(game->is_solved(line.state));
        REQUIRE(line.ply() == std::stoi(record));
        ++agreeing;
      } catch (const Unsolved&) {
        REQUIRE(agreeing >= 10);
      }
    }
    return agreeing;
  };
  CHECK(levels_agreeing("Microban.txt", "microban.records") >= 130);
  CHECK(levels_agreeing("picolevels.txt", "picolevels.records") == 45);
}

}  // namespace
}  // namespace mctsnet
