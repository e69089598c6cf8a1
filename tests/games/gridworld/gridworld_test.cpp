#include <cmath>
#include <set>

#include "games/gridworld/rules.h"
#include "games/position_file.h"
#include "tests/support/catch.h"
#include "tests/support/configured_games.h"
#include "tests/support/failure.h"
#include "tests/support/positions.h"
#include "tests/support/scratch_folder.h"

namespace mctsnet {
namespace {

GamePtr grid_world(int size) { return configured_game("gridworld", fmt::format("size: {}", size)); }

TEST_CASE("gridworld: the door lets only the key's holder through") {
  const GamePtr game = grid_world(3);
  CHECK(legal_list(*game, state_after(*game, "[K@./#D#/..G]")) == std::vector<Action>{2, 3});
  CHECK(legal_list(*game, state_after(*game, "[K@./#D#/..G]lr")) == std::vector<Action>{1, 2, 3});
  CHECK(game->draw(state_after(*game, "[K@./#D#/..G]LRD")) == "...\n#+#\n..G\n");

  State state = state_after(*game, "[K@./#D#/..G]lrd");
  CHECK(game->play(state, 1)[0] == 0);
  CHECK(game->play(state, 3)[0] == 1);
  CHECK((game->is_over(state) && game->is_solved(state)));
}

TEST_CASE("gridworld: a level ends unsolved without steps or moves") {
  const GamePtr game = configured_game("gridworld", "{size: 3, max_steps: 2}");
  for (const char* const text : {"[K@./#D#/..G]rl", "[#@#/KD#/..G]"}) {
    const State state = state_after(*game, text);
    CHECK((game->is_over(state) && !game->is_solved(state)));
  }
  const State late = state_after(*game, "[K@./#D#/..G]rl");
  CHECK(game->key(late) == game->key(state_after(*game, "[K@./#D#/..G]")));
  CHECK(solvers_for(game)()->score(late) == 5);
}

TEST_CASE("gridworld: the planes show a held key on the player's cell") {
  const GamePtr game = grid_world(3);
  States states;
  states.push_back(state_after(*game, "[K@./#D#/..G]lrr"));
  std::vector<float> planes(game->spec().encoded_size());
  game->encode(states, planes);
  CHECK(planes == std::vector<float>{0, 0, 0, 1, 0, 1, 0, 0, 0,  //
                                     0, 0, 1, 0, 0, 0, 0, 0, 0,  //
                                     0, 0, 1, 0, 0, 0, 0, 0, 0,  //
                                     0, 0, 0, 0, 1, 0, 0, 0, 0,  //
                                     0, 0, 0, 0, 0, 0, 0, 0, 1});
}

TEST_CASE("gridworld: the solver values each move by its shortest solution") {
  const GamePtr game = grid_world(3);
  const std::unique_ptr<Solver> solver = solvers_for(game)();
  const Solution solution = solver->solve(state_after(*game, "[K@./#D#/..G]"));
  CHECK(solution.values[0] == Approx(std::pow(0.97, 4)));
  CHECK(solution.moves.at(1).value_for_mover == Approx(std::pow(0.97, 6)));
  CHECK(solution.best_moves() == std::vector<Action>{2});

  const State locked_out = state_after(*game, "[.@./#D#/K.G]");
  CHECK_FALSE(solver->score(locked_out).has_value());
  CHECK(solver->solve(locked_out).values[0] == 0);
}

TEST_CASE("gridworld: best moves solve every generated level, with the key, in time") {
  const GamePtr game = grid_world(GENERATE(3, 8, 16));
  const std::unique_ptr<Solver> solver = solvers_for(game)();
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Line line = Line::from(game->level(seed));
    while (!game->is_over(line.state)) line.play(*game, solver->solve(line.state).best_moves()[0]);
    REQUIRE(game->is_solved(line.state));
    REQUIRE(position_of<GridWorld::Position>(line.state).holds_key());
    REQUIRE(solver->score(line.origin) == line.ply());
  }
}

TEST_CASE("gridworld: the smallest levels can be enumerated, and larger ones do not repeat") {
  const auto distinct_levels = [](int size, std::uint64_t first_seed) {
    const GamePtr game = grid_world(size);
    std::set<std::uint64_t> keys;
    for (std::uint64_t seed = first_seed; seed < first_seed + (size == 3 ? 30'000 : 500); ++seed) {
      keys.insert(game->key(game->level(seed)));
    }
    return keys;
  };
  CHECK(distinct_levels(3, 0) == distinct_levels(3, 1'000'000));
  CHECK(distinct_levels(8, 0).size() == 500);
}

TEST_CASE("gridworld: a bad setup is left out, by file, line and cause") {
  const GamePtr game = grid_world(3);
  const ScratchFolder folder;
  const auto failure = [&](const std::string& setup) {
    return read_records(*game, folder.write("grids.txt", "[k@./#d#/..g] l # good\r\n" + setup))
        .rejected.at(0);
  };
  CHECK_THAT(failure("[K@./#D#]"), contains("grids.txt:2: the setup has 2 rows"));
  CHECK_THAT(failure("[K@./#D#/..G/...]"), contains("more rows"));
  CHECK_THAT(failure("[K@../#D#/..G]"), contains("row 1 of the setup has 4 cells"));
  CHECK_THAT(failure("[K@./#D#/.xG]"), contains("cell 2 in row 3"));
  CHECK_THAT(failure("[K&./#D#/..G]"), contains("one key, but has 2"));
  CHECK_THAT(failure("[K@./#D#/...]"), contains("one goal, but has 0"));
  CHECK_THAT(failure("[K@./#D#/..G]d"), contains("move 1, 'd'"));
}

}  // namespace
}  // namespace mctsnet
