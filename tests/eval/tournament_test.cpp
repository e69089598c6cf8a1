#include "eval/tournament.h"

#include <set>

#include <nlohmann/json.hpp>

#include "baselines/evaluators.h"
#include "baselines/simple_agents.h"
#include "baselines/uct.h"
#include "core/files.h"
#include "eval/audit.h"
#include "eval/records.h"
#include "report/standings.h"
#include "tests/support/catch.h"
#include "tests/support/positions.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/scripted_agent.h"

namespace mctsnet {
namespace {

AgentFactory uct(const GamePtr& game, int simulations) {
  return [=] { return make_uct(game, make_rollout_evaluator(game), {{.budget = {simulations}}}); };
}

AgentFactory random_play(const GamePtr& game) {
  return [=] { return make_random_agent(game); };
}

AgentFactory first_move(const GamePtr& game) {
  return scripted_agent([=](StateView state) { return game->legal_actions(state)[0]; });
}

std::vector<Entrant> ladder(const GamePtr& game) {
  return {{"uct_20", uct(game, 20)}, {"random", random_play(game)}, {"uct_150", uct(game, 150)}};
}

TEST_CASE("a tournament ranks a ladder, and its cells are the arena's matches") {
  const GamePtr game = connect4_game(5, 5);
  const ArenaSettings settings{.games = 80, .opening_plies = 3, .seed = 4};
  const std::vector<Entrant> entrants = ladder(game);
  ThreadPool pool(2);
  std::vector<Json> first_games;
  const auto observe = [&](const std::string& a, const std::string& b, const MatchResult& match) {
    const std::string lines = game_lines(*game, match, {{"a", a}, {"b", b}});
    first_games.push_back(Json::parse(lines.substr(0, lines.find('\n'))));
  };
  const TournamentResult result = play_tournament(*game, entrants, 1, settings, pool, observe);
  const Standing& weak = result.standings[0];
  const Standing& random = result.standings[1];
  const Standing& strong = result.standings[2];

  CHECK(random.elo.value == 0);
  CHECK(weak.elo.low > 0);
  CHECK(strong.elo.value > weak.elo.value);
  CHECK(strong.cost.simulations == 150 * strong.cost.moves);
  CHECK(weak.cost.simulations == 20 * weak.cost.moves);
  CHECK(weak.score.value == Approx((weak.against[1]->value + weak.against[2]->value) / 2));
  CHECK(weak.score.value + random.score.value + strong.score.value == Approx(1.5));
  CHECK_FALSE(weak.against[0]);

  const Estimate swapped =
      play_match(*game, entrants[2].agent, entrants[0].agent, settings, pool).score;
  CHECK(strong.against[0]->value == Approx(swapped.value));
  CHECK(strong.against[0]->low == Approx(swapped.low));
  REQUIRE(first_games.size() == 3);
  CHECK(first_games[2]["a"] == "random");
  CHECK(first_games[2]["b"] == "uct_150");
  CHECK(first_games[2]["moves"].size() > 3);
}

TEST_CASE("repeated games do not narrow a tournament's intervals") {
  const GamePtr game = tictactoe_game();
  const std::vector<Entrant> entrants{
      {"first", first_move(game)},
      {"last", scripted_agent([&](StateView state) { return legal_list(*game, state).back(); })}};
  ThreadPool pool(1);
  const auto play = [&](int games) {
    return play_tournament(*game, entrants, 0, {.games = games, .opening_plies = 1}, pool);
  };
  const TournamentResult once = play(18);
  const TournamentResult often = play(180);
  CHECK(often.openings == 90);
  CHECK(often.distinct_openings == 9);
  CHECK(often.standings[1].elo.low == once.standings[1].elo.low);
  CHECK(often.standings[1].score.low == Approx(once.standings[1].score.low));
}

TEST_CASE("standings are saved against the cost of a move, or of training") {
  const GamePtr game = tictactoe_game();
  std::vector<Entrant> entrants = ladder(game);
  const ScratchFolder folder;
  const auto saved = [&](const char* name) { return read_file(folder.path() / name, 1 << 20); };
  ThreadPool pool(1);
  const auto play = [&] {
    const TournamentResult result =
        play_tournament(*game, entrants, 1, {.games = 8, .opening_plies = 2}, pool);
    save_standings(result, folder.path());
    CHECK_THAT(standings_table(result).markdown(), contains("0 (anchor)"));
    return tournament_json(result);
  };

  const Json json = play();
  CHECK(json["anchor"] == "random");
  CHECK(json["rows"][0]["against"][0].is_null());
  CHECK(json["rows"][2]["cost_per_move"]["simulations"] == 150);
  CHECK_THAT(saved("standings.csv"), contains("elo_high,simulations,network_calls,seconds"));
  CHECK_THAT(saved("cross_table.csv"), contains("uct_20,,"));
  CHECK_THAT(saved("score_by_simulations.svg"), contains("uct_150"));
  CHECK_FALSE(std::filesystem::exists(folder.path() / "score_by_network_calls.svg"));

  entrants[0].training = {1, 100, 200, 0.5};
  entrants[2].training = {9, 900, 1800, 4.5};
  CHECK(play()["rows"][2]["training"]["step"] == 9);
  CHECK_THAT(saved("standings.csv"), contains(",900,1800,4.5"));
  CHECK_THAT(saved("standings.csv"), contains(",0,0,0,,,"));
  CHECK_THAT(saved("elo_by_environment_steps.svg"), contains("Environment steps"));
}

TEST_CASE("snapshots are read in order of step, spread evenly, and checked") {
  const ScratchFolder run;
  const auto write = [&](const std::string& name, const std::string& text) {
    write_file(run.path() / "snapshots" / name, text);
  };
  const auto add = [&](int step) {
    write(fmt::format("step-{}.safetensors", step), "");
    write(fmt::format("step-{}.json", step), Json{{"step", step},
                                                  {"environment_steps", 5'000'000'000},
                                                  {"network_passes", 7},
                                                  {"seconds", step / 2.0}}
                                                 .dump());
  };
  const auto steps = [&](int most) {
    std::vector<std::int64_t> found;
    for (const Snapshot& snapshot : read_snapshots(run.path(), most))
      found.push_back(snapshot.cost.step);
    return found;
  };
  const auto check_refused = [&](const std::string& cause) {
    CHECK_THROWS_AS(steps(8), InputError);
    CHECK_THROWS_WITH(steps(8), contains(cause));
  };

  check_refused("snapshots: cannot read");
  add(100);
  write("step-best.safetensors", "");
  check_refused("and has 1");
  for (const int step : {0, 5, 20, 1000}) add(step);
  CHECK(steps(8) == std::vector<std::int64_t>{0, 5, 20, 100, 1000});
  CHECK(steps(3) == std::vector<std::int64_t>{0, 20, 1000});
  const Snapshot second = read_snapshots(run.path(), 8)[1];
  CHECK(second.model.filename() == "step-5.safetensors");
  CHECK(second.cost.environment_steps == 5'000'000'000);
  CHECK(second.cost.network_passes == 7);
  CHECK(second.cost.seconds == 2.5);

  write("step-5.json",
        "\xEF\xBB\xBF{\"step\": 5, \"environment_steps\": 1e3,\r\n\"network_passes\": 2.0, "
        "\"seconds\": 1}  ");
  CHECK(read_snapshots(run.path(), 8)[1].cost.environment_steps == 1000);
  for (const char* text :
       {"", "{", "[]", R"({"step": 5})", R"({"step": 6})", R"({"step": "five"})"}) {
    CAPTURE(text);
    write("step-5.json", text);
    check_refused("step-5.json");
  }
  std::filesystem::remove(run.path() / "snapshots/step-5.json");
  check_refused("step-5.json");
}

/// The names of the checks that fail, on a small Connect Four against random play.
std::string failed_checks(const GamePtr& game, const AgentFactory& agent,
                          AuditSettings settings = {}) {
  settings.arena = {.games = 60, .opening_plies = 3};
  ThreadPool pool(1);
  std::string names;
  for (const AuditCheck& check :
       run_audit(*game, {agent, random_play(game), random_play(game)}, settings, pool)) {
    if (!check.passed) names += (names.empty() ? "" : " ") + check.name;
  }
  return names;
}

TEST_CASE("an audit passes a sound agent, and catches a planted seat bias") {
  const GamePtr game = connect4_game(5, 5);
  CHECK(failed_checks(game, uct(game, 50)).empty());
  CHECK(failed_checks(game, uct(game, 50), {.planted_seat_bias = 1}) ==
        "self_play beats_random mirror");
  // Too slight to move a score out of its interval.
  CHECK(failed_checks(game, uct(game, 50), {.planted_seat_bias = 0.1}) == "self_play");

  // Perfect play draws with itself from either seat, which hides the bias from that check alone.
  const GamePtr drawn = tictactoe_game();
  const SolverFactory solvers = solvers_for(drawn);
  const AgentFactory perfect = [&] { return make_perfect_agent(drawn, solvers()); };
  ThreadPool pool(1);
  const std::vector<AuditCheck> checks =
      run_audit(*drawn, {perfect, random_play(drawn), random_play(drawn)},
                {.arena = {.games = 18, .opening_plies = 1}, .planted_seat_bias = 1}, pool);
  CHECK(checks[0].passed);
  CHECK_FALSE(checks[2].passed);
}

TEST_CASE("an audit catches an agent that is no better than random, or that ignores its seeds") {
  const GamePtr game = connect4_game(5, 5);
  CHECK(failed_checks(game, random_play(game)) == "beats_random");
  Rng shared(1);
  const AgentFactory erratic =
      scripted_agent([&](StateView state) { return random_action(*game, state, shared); });
  CHECK(failed_checks(game, erratic) == "self_play beats_random mirror");
}

TEST_CASE("an audit catches a result that fresh seeds do not repeat") {
  const GamePtr game = connect4_game(5, 5);
  CHECK(failed_checks(game, uct(game, 50), {.claimed_score = 0.97}).empty());
  CHECK(failed_checks(game, uct(game, 50), {.claimed_score = 0.8}) == "fresh_seeds");

  // An agent that is good only on the first seed's openings, as if it had been tuned on them.
  const ArenaSettings arena{.games = 60, .opening_plies = 3};
  std::vector<std::uint64_t> seeds;
  const AgentFactory overfitted = [&] {
    const bool is_fresh = seeds.size() >= 3 && seeds.size() < 6;
    return is_fresh ? make_random_agent(game) : uct(game, 50)();
  };
  ThreadPool pool(1);
  const std::vector<AuditCheck> checks = run_audit(
      *game, {overfitted, random_play(game), random_play(game)}, {.arena = arena}, pool,
      [&](const std::string&, std::uint64_t seed, const MatchResult&) { seeds.push_back(seed); });
  CHECK(checks[1].passed);
  CHECK_FALSE(checks[3].passed);
  CHECK(std::set(seeds.begin(), seeds.end()).size() == 4);
}

}  // namespace
}  // namespace mctsnet
