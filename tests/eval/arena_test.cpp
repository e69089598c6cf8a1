#include "eval/arena.h"

#include <algorithm>
#include <set>
#include <vector>

#include "baselines/evaluators.h"
#include "baselines/simple_agents.h"
#include "baselines/uct.h"
#include "eval/openings.h"
#include "tests/support/catch.h"
#include "tests/support/failure.h"
#include "tests/support/positions.h"
#include "tests/support/probe_games.h"
#include "tests/support/scripted_agent.h"

namespace mctsnet {
namespace {

AgentFactory random_player(const GamePtr& game) {
  return [game] { return make_random_agent(game); };
}

AgentFactory perfect_player(const GamePtr& game) {
  return [game, solvers = solvers_for(game)] { return make_perfect_agent(game, solvers()); };
}

AgentFactory uct_player(const GamePtr& game) {
  return [game] {
    return make_uct(game, make_rollout_evaluator(game),
                    {.search = {.budget = {.simulations = 12}, .reuse_subtree = true}});
  };
}

MatchResult play(const GamePtr& game, const AgentFactory& a, const AgentFactory& b,
                 const ArenaSettings& settings, int threads = 1) {
  ThreadPool pool(threads);
  return play_match(*game, a, b, settings, pool);
}

std::vector<std::vector<Action>> moves_of(const MatchResult& match) {
  std::vector<std::vector<Action>> moves;
  moves.reserve(match.games.size());
  for (const PlayedGame& game : match.games) moves.push_back(game.line.moves);
  return moves;
}

TEST_CASE("openings are distinct unfinished positions of the length asked for") {
  const GamePtr game = tictactoe_game();
  const std::vector<Line> openings = random_openings(*game, 300, 6, 1);
  std::set<std::uint64_t> keys;
  for (const Line& opening : openings) {
    REQUIRE(opening.moves.size() == 6);
    REQUIRE_FALSE(game->is_over(opening.state));
    REQUIRE(game->key(state_after(*game, line_text(*game, opening))) == game->key(opening.state));
    keys.insert(game->key(opening.state));
  }
  CHECK(keys.size() == 300);
  CHECK(random_openings(*game, 1, 6, 2)[0].moves != openings[0].moves);
}

TEST_CASE("a game with too few openings gives all that it has") {
  CHECK(random_openings(*connect4_game(), 5000, 4, 1).size() == 1120);
  CHECK(random_openings(*connect4_game(), 5, 0, 1).size() == 1);
  CHECK_THAT(failure_of([] { random_openings(*tictactoe_game(), 5, 9, 1); }),
             contains("opening_plies: random games of tictactoe v1 are over before ply 9"));
}

TEST_CASE("a match's records replay to its scores and costs") {
  const GamePtr game = connect4_game(5, 4);
  const MatchResult match =
      play(game, uct_player(game), random_player(game), {.games = 60, .opening_plies = 3});
  REQUIRE(match.games.size() == 60);
  std::vector<double> scores;
  int moves_of_a = 0;
  int moves_of_b = 0;
  for (int index = 0; index < 60; ++index) {
    const PlayedGame& record = match.games[index];
    REQUIRE(record.opening == index / 2);
    REQUIRE(record.seat_of_a == index % 2);
    REQUIRE(std::equal(record.line.moves.begin(), record.line.moves.begin() + 3,
                       match.games[index ^ 1].line.moves.begin()));

    State state = game->start();
    PlayerValues returns{};
    for (std::size_t ply = 0; ply < record.line.moves.size(); ++ply) {
      if (ply >= 3) ++(game->mover(state) == record.seat_of_a ? moves_of_a : moves_of_b);
      returns += game->play(state, record.line.moves[ply]);
    }
    REQUIRE(game->is_over(state));
    REQUIRE(record.returns == returns);
    scores.push_back((1 + returns[record.seat_of_a]) / 2);
    REQUIRE(record.score == scores.back());
    if (index % 2 == 1)
      REQUIRE(match.opening_scores[index / 2] == (scores[index - 1] + scores[index]) / 2);
  }
  CHECK(match.wins == std::ranges::count(scores, 1));
  CHECK(match.draws == std::ranges::count(scores, 0.5));
  CHECK(match.losses == std::ranges::count(scores, 0));
  CHECK(match.distinct_games == 60);
  CHECK(match.score.low == bounded_mean(match.opening_scores, 0, 1).low);
  CHECK(match.elo->low > 0);
  CHECK(match.cost_of_a.moves == moves_of_a);
  CHECK(match.cost_of_b.moves == moves_of_b);
  CHECK(match.cost_of_a.simulations == 12 * moves_of_a);
  CHECK(match.cost_of_b.simulations == 0);
}

TEST_CASE("swapping the agents mirrors a match") {
  const GamePtr game = connect4_game(5, 4);
  const ArenaSettings settings{.games = 60, .opening_plies = 3, .seed = 7};
  const MatchResult match = play(game, uct_player(game), random_player(game), settings);
  const MatchResult swapped = play(game, random_player(game), uct_player(game), settings);
  REQUIRE(match.wins > match.losses);
  CHECK(swapped.wins == match.losses);
  CHECK(swapped.losses == match.wins);
  CHECK(swapped.score.high == Approx(1 - match.score.low));
  CHECK(swapped.elo->value == Approx(-match.elo->value));
}

TEST_CASE("a match depends on its seed and not on threads or batches") {
  const GamePtr game = connect4_game();
  const auto games_with = [&](std::uint64_t seed, int threads, int batch) {
    return moves_of(play(game, uct_player(game), uct_player(game),
                         {.games = 24, .opening_plies = 2, .batch = batch, .seed = seed}, threads));
  };
  const auto expected = games_with(1, 1, 64);
  CHECK(games_with(1, 3, 1) == expected);
  CHECK(games_with(1, 2, 5) == expected);
  CHECK(games_with(2, 1, 64) != expected);
}

TEST_CASE("repeated games are counted once and do not narrow the interval") {
  const GamePtr game = connect4_game();
  const AgentFactory leftmost =
      scripted_agent([&](StateView state) { return game->legal_actions(state)[0]; });
  const AgentFactory rightmost =
      scripted_agent([&](StateView state) { return legal_list(*game, state).back(); });
  const MatchResult few = play(game, leftmost, rightmost, {.games = 2});
  const MatchResult many = play(game, leftmost, rightmost, {.games = 40});
  CHECK(many.distinct_games == 2);
  CHECK(many.score.low == few.score.low);
  CHECK(many.score.high == few.score.high);

  CHECK(play(game, random_player(game), leftmost, {.games = 40}).distinct_games > 30);
}

TEST_CASE("perfect play never loses tic-tac-toe and draws against itself") {
  const GamePtr game = tictactoe_game();
  const ArenaSettings settings{.games = 18, .opening_plies = 1};
  const MatchResult against_random =
      play(game, perfect_player(game), random_player(game), settings);
  CHECK(against_random.losses == 0);
  CHECK(against_random.wins > 9);

  const MatchResult level = play(game, perfect_player(game), perfect_player(game), settings);
  CHECK(level.draws == 18);
  CHECK(level.elo->value == 0);
  CHECK(level.elo->high > 0);
}

TEST_CASE("perfect players earn each probe game's value in the arena") {
  for (const GamePtr& game : probe_games()) {
    INFO(game->spec().name);
    const MatchResult match =
        play(game, perfect_player(game), perfect_player(game), {.games = 6000});
    const PlayerValues exact = solvers_for(game)()->solve(game->start()).values;
    for (int player = 0; player < game->spec().players; ++player) {
      double total = 0;
      for (const PlayedGame& record : match.games) total += record.returns[player];
      CHECK(total / 6000 == Approx(exact[player]).margin(0.05));
    }
  }
}

TEST_CASE("with three players each opening is played from three seats") {
  const GamePtr game = three_player_game();
  const MatchResult match = play(game, perfect_player(game), perfect_player(game), {.games = 3});
  CHECK(match.games[2].score == 1);
  CHECK(match.losses == 2);
  CHECK(match.score.value == Approx(1.0 / 3));
  CHECK_THROWS_WITH(play(game, random_player(game), random_player(game), {.games = 4}),
                    contains("a game a seat"));
}

TEST_CASE("an agent's failure or illegal move ends the match") {
  const GamePtr game = tictactoe_game();
  const ArenaSettings settings{.games = 40, .opening_plies = 2, .batch = 2};
  const AgentFactory failing =
      scripted_agent([](StateView) -> Action { throw RunError("no memory"); });
  CHECK(failure_of<RunError>([&] { play(game, failing, random_player(game), settings, 3); }) ==
        "no memory");
  const AgentFactory always_centre = scripted_agent([](StateView) { return 4; });
  CHECK_THROWS_WITH(play(game, random_player(game), always_centre, settings, 3),
                    contains("plays a legal move"));
}

}  // namespace
}  // namespace mctsnet
