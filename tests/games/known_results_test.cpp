// The rules and the solvers against published results, and against each other.
#include <algorithm>
#include <array>
#include <set>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "games/perft.h"
#include "games/position_file.h"
#include "games/tablebase.h"
#include "tests/support/catch.h"
#include "tests/support/failure.h"
#include "tests/support/outside_data.h"
#include "tests/support/playthrough.h"
#include "tests/support/positions.h"
#include "tests/support/probe_games.h"

namespace mctsnet {
namespace {

using Counts = std::vector<std::int64_t>;

/// Games lost, drawn and won by the first player.
void count_endings(const Game& game, StateView state, std::array<int, 3>& endings) {
  for (const Action action : game.legal_actions(state)) {
    State next = copy_of(state);
    const PlayerValues rewards = game.play(next, action);
    if (game.is_over(next)) ++endings.at(static_cast<int>(rewards[0]) + 1);
    count_endings(game, next, endings);
  }
}

PlayerValues last_rewards(const Game& game, std::string_view moves) {
  const Line line = parse_line(game, moves);
  REQUIRE(game.is_over(line.state));
  REQUIRE(std::ssize(line.moves) == game.spec().max_plies);
  State state = state_after(game, moves.substr(0, moves.size() - 1));
  return game.play(state, line.moves.back());
}

std::vector<std::pair<Action, float>> move_values(const Solution& solution) {
  std::vector<std::pair<Action, float>> values;
  values.reserve(solution.moves.size());
  for (const MoveValue& move : solution.moves)
    values.emplace_back(move.action, move.value_for_mover);
  return values;
}

/// Pons' score by its definition, with no pruning.
int minimax_score(const Game& game, StateView state, int empty_cells,
                  std::unordered_map<std::uint64_t, int>& known) {
  if (empty_cells == 0) return 0;
  if (const auto found = known.find(game.key(state)); found != known.end()) return found->second;
  int best = -empty_cells;
  for (const Action action : game.legal_actions(state)) {
    State next = copy_of(state);
    const bool wins = game.play(next, action)[game.mover(state)] > 0;
    const int stones_left = (empty_cells - 1) / 2;
    best =
        std::max(best, wins ? stones_left + 1 : -minimax_score(game, next, empty_cells - 1, known));
  }
  return known[game.key(state)] = best;
}

/// Random play that passes over every win, since otherwise few games get far.
State unfinished_position(const Game& game, int plies, Rng& rng) {
  State state = game.start();
  for (int ply = 0; ply < plies; ++ply) {
    std::vector<Action> quiet = legal_list(game, state);
    std::erase_if(quiet, [&](Action action) { return game.is_over(after(game, state, action)); });
    if (quiet.empty()) {
      state = game.start();
      ply = -1;
    } else {
      game.play(state, quiet[rng.below(quiet.size())]);
    }
  }
  return state;
}

TEST_CASE("tic-tac-toe has its published counts") {
  const GamePtr game = tictactoe_game();
  CHECK(perft(*game, game->start(), 10) ==
        Counts{1, 9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872, 0});
  CHECK(perft(*game, game->start(), 0) == Counts{1});

  const States positions = all_positions(*game);
  std::set<std::uint64_t> up_to_symmetry;
  int transitions = 0;
  for (int index = 0; index < positions.size(); ++index) {
    up_to_symmetry.insert(canonical_key(*game, positions[index]));
    transitions += game->legal_actions(positions[index]).size();
  }
  CHECK(positions.size() == 5478);
  CHECK(up_to_symmetry.size() == 765);
  CHECK(all_turns(*game).size() == 4520);
  CHECK(transitions == 16167);

  std::array<int, 3> endings{};
  count_endings(*game, game->start(), endings);
  CHECK(endings == std::array{77904, 46080, 131184});
}

TEST_CASE("Connect Four has its published counts") {
  const GamePtr game = connect4_game();
  CHECK(perft(*game, game->start(), 9) ==
        Counts{1, 7, 49, 343, 2401, 16807, 117649, 823536, 5673234, 39394572});

  States layer;
  layer.push_back(game->start());
  for (const int expected : {7, 49, 238, 1120, 4263, 16422, 54859, 184275, 558186}) {  // A212693
    States next_layer;
    std::unordered_set<std::uint64_t> seen;
    for (int index = 0; index < layer.size(); ++index) {
      for (const Action action : game->legal_actions(layer[index])) {
        const State next = after(*game, layer[index], action);
        if (seen.insert(game->key(next)).second) next_layer.push_back(next);
      }
    }
    REQUIRE(next_layer.size() == expected);
    layer = std::move(next_layer);
  }
  const GamePtr small = connect4_game(4, 4);
  Tablebase tablebase(small);
  tablebase.solve(small->start());
  CHECK(tablebase.positions() == 161'029);
}

TEST_CASE("the tablebase of 5x4 Connect Four has Tromp's count and is a draw", "[slow]") {
  const GamePtr game = connect4_game(5, 4);
  Tablebase tablebase(game,
                      {.seconds = 1e6});  // Sanitizers on a busy machine pass the usual limit.
  CHECK(tablebase.solve(game->start()).values == PlayerValues{});
  CHECK(tablebase.positions() == 3'945'711);
}

TEST_CASE("a full board is a win if the last move makes a line and otherwise a draw") {
  CHECK(last_rewards(*tictactoe_game(), "012345768") == zero_sum(0, 1));
  CHECK(last_rewards(*tictactoe_game(), "012435768") == PlayerValues{});

  const GamePtr game = connect4_game();
  const std::unique_ptr<Solver> solver = solvers_for(game)();
  const std::string_view won = "211131416572345677654327654322345677654321";
  CHECK(last_rewards(*game, won) == zero_sum(1, 1));
  CHECK(solver->score(state_after(*game, won.substr(0, 41))) == 1);
  CHECK(solver->score(state_after(*game, won)) == -1);
  const std::string_view drawn = "121212212121343434434343565656656565777777";
  CHECK(last_rewards(*game, drawn) == PlayerValues{});
  CHECK(solver->score(state_after(*game, drawn.substr(0, 41))) == 0);
  CHECK(solver->score(state_after(*game, drawn)) == 0);
}

TEST_CASE("tic-tac-toe is a draw in which only the centre answers a corner") {
  const GamePtr game = tictactoe_game();
  const std::unique_ptr<Solver> solver = solvers_for(game)();
  const Solution start = solver->solve(game->start());
  CHECK(start.values == PlayerValues{});
  CHECK_FALSE(start.allows_error());
  CHECK(solver->solve(state_after(*game, "0")).best_moves() == std::vector{4});
  CHECK(solver->solve(state_after(*game, "4")).best_moves() == std::vector{0, 2, 6, 8});
  CHECK(solver->solve(state_after(*game, "01")).values == zero_sum(0, 1));
  CHECK(solver->solve(state_after(*game, "03142")).moves.empty());
  CHECK_FALSE(solver->score(game->start()).has_value());
}

TEST_CASE("the tablebase gives the probe games the values worked out by hand") {
  using MoveValues = std::vector<std::pair<Action, float>>;
  const auto solve = [](const GamePtr& game) { return Tablebase(game).solve(game->start()); };
  CHECK(move_values(solve(extra_turn_game())) == MoveValues{{0, 0}, {2, 1}});
  CHECK(move_values(solve(mid_game_reward_game())) == MoveValues{{0, -0.25}, {1, 0.25}});
  CHECK(move_values(solve(chance_game())) == MoveValues{{0, -0.125}, {1, 0.3125}});
  CHECK(move_values(solve(three_player_game())) == MoveValues{{0, 0.75}, {1, 0.25}});
  CHECK(solve(three_player_game()).values == PlayerValues{{0.75, 0.5, 1}});

  const Solution at_dice = Tablebase(chance_game()).solve(state_after(*chance_game(), "0"));
  CHECK(at_dice.values == zero_sum(0, -0.125));
  CHECK(at_dice.moves.empty());
}

TEST_CASE("a solver that reaches a limit says so and can still solve what is within it") {
  const GamePtr game = connect4_game(6, 7);
  const State late = state_after(*game, "1212122121213434344343435656566565");
  const auto check_limit = [&](const std::unique_ptr<Solver>& solver, const std::string& key) {
    CHECK_THAT(failure_of<Unsolved>([&] { solver->solve(game->start()); }), contains(key));
    CHECK(move_values(solver->solve(late)) == move_values(Tablebase(game).solve(late)));
  };
  check_limit(std::make_unique<Tablebase>(game, SolverLimits{.megabytes = 1}),
              "unsolved within solver.megabytes=1");
  check_limit(std::make_unique<Tablebase>(game, SolverLimits{.seconds = 0}),
              "unsolved within solver.seconds=0");
  check_limit(game->own_solver({.seconds = 0}), "solver.seconds=0");
}

TEST_CASE("the Connect Four solver gives Tromp's results on small boards") {
  for (const auto& [width, height, value] :
       {std::tuple{4, 4, 0}, {5, 4, 0}, {5, 5, 0}, {6, 4, -1}, {6, 5, 0}, {7, 4, 0}}) {
    const GamePtr game = connect4_game(width, height);
    INFO(game->spec().identity());
    CHECK(solvers_for(game)()->solve(game->start()).values == zero_sum(0, value));
  }
}

TEST_CASE("the Connect Four solver agrees with the tablebase on every position") {
  for (const auto& [width, height] : {std::pair{4, 4}, {5, 3}, {3, 5}, {6, 2}, {8, 1}, {1, 1}}) {
    const GamePtr game = connect4_game(width, height);
    Tablebase tablebase(game);
    const std::unique_ptr<Solver> solver = solvers_for(game)();
    const States positions = all_positions(*game);
    std::string first_mismatch;
    for (int index = 0; index < positions.size() && first_mismatch.empty(); ++index) {
      const Solution expected = tablebase.solve(positions[index]);
      const Solution solved = solver->solve(positions[index]);
      if (solved.values != expected.values || move_values(solved) != move_values(expected)) {
        first_mismatch = game->draw(positions[index]);
      }
    }
    INFO(first_mismatch);
    CHECK(first_mismatch.empty());
  }
}

TEST_CASE("the Connect Four solver's scores are those of plain minimax") {
  for (const auto& [width, height] :
       {std::pair{4, 4}, {4, 5}, {5, 5}, {6, 4}, {7, 6}, {8, 7}, {9, 6}, {3, 19}, {32, 1}}) {
    const GamePtr game = connect4_game(width, height);
    const std::unique_ptr<Solver> solver = solvers_for(game)();
    std::unordered_map<std::uint64_t, int> known;
    Rng rng(1);
    for (int trial = 0; trial < 120; ++trial) {
      const int empty_cells = 1 + (trial % (height == 1 ? 8 : 12));
      const State state = unfinished_position(*game, (width * height) - empty_cells, rng);
      INFO(game->draw(state));
      REQUIRE(solver->score(state) == minimax_score(*game, state, empty_cells, known));
    }
  }
}

TEST_CASE("the Connect Four solver gives every score of Pons' benchmark", "[.outside]") {
  const auto data = outside_data();
  if (!data) return;
  const GamePtr game = connect4_game();
  const std::unique_ptr<Solver> solver = solvers_for(game)();
  const std::vector<PositionRecord> records = read_positions(*game, *data / "connect4");
  REQUIRE(records.size() >= 3000);
  for (const PositionRecord& record : records) {
    INFO(record.source);
    REQUIRE(record.score.has_value());
    REQUIRE(solver->score(record.line.state) == record.score);
    // In the opening some moves take minutes to label, however quick the best one's win.
    if (record.line.moves.size() < 20) continue;
    const PlayerValues values = solver->solve(record.line.state).values;
    REQUIRE(values[game->mover(record.line.state)] == std::clamp(*record.score, -1, 1));
  }
}

TEST_CASE("OpenSpiel's tic-tac-toe and Connect Four replay alike", "[.outside]") {
  const auto data = outside_data();
  if (!data) return;
  check_playthrough(*tictactoe_game(), *data / "playthroughs" / "tic_tac_toe.txt");
  check_playthrough(*connect4_game(), *data / "playthroughs" / "connect_four.txt");
}

}  // namespace
}  // namespace mctsnet
