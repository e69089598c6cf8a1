#include <nlohmann/json.hpp>

#include "baselines/evaluators.h"
#include "baselines/gumbel.h"
#include "baselines/uct.h"
#include "games/move_text.h"
#include "report/inspect/survey.h"
#include "report/inspect/tree_export.h"
#include "tests/support/catch.h"
#include "tests/support/configured_games.h"

namespace mctsnet {
namespace {

AgentFactory rollout_uct(const GamePtr& game, int simulations) {
  return [=] {
    return make_uct(game, make_rollout_evaluator(game), {.search = {.budget = {simulations}}});
  };
}

TEST_CASE("watching a search changes nothing in it") {
  const GamePtr game = configured_game("pig", "{target: 10}");
  const AgentFactory gumbel = [=] {
    return make_gumbel(game, make_rollout_evaluator(game), {.simulations = 40, .gumbel_scale = 1});
  };
  const AgentFactory agent = GENERATE(true, false) ? gumbel : rollout_uct(game, 40);
  const std::vector<Line> lines(3, parse_line(*game, "roll 3"));
  States positions;
  for (const Line& line : lines) positions.push_back(line.state);
  ThreadPool pool(1);
  const std::vector<Decision> unwatched = decide_all(agent, positions, {}, pool);
  const std::vector<SearchLog> logs = log_searches(agent, lines, LogDetail::kEverything, {}, pool);
  for (std::size_t index = 0; index < lines.size(); ++index) {
    CHECK(logs[index].decision.policy == unwatched[index].policy);
    CHECK(logs[index].decision.value_for_mover == unwatched[index].value_for_mover);
    REQUIRE(logs[index].steps.size() == 41);
    CHECK(logs[index].steps.back().decision.action == unwatched[index].action);
    CHECK(logs[index].steps.back().path.front().visits == 41);
  }
}

TEST_CASE("an exported tree has exact values for the root's mover, rewards included") {
  const GamePtr game = configured_game("tictactoe");
  const std::vector lines{parse_line(*game, "03148")};  // O wins at 5, and must otherwise block 2.
  ThreadPool pool(1);
  SearchLog log = log_searches(rollout_uct(game, 4), lines, LogDetail::kEverything, {}, pool)[0];
  solve_tree(*game, lines[0].state, *solvers_for(game)(), log);
  const Json nodes = tree_json(*game, lines[0], log)["nodes"];
  REQUIRE(nodes.size() == 5);
  std::map<std::string, double> exact;
  for (std::size_t index = 1; index < nodes.size(); ++index)
    exact[nodes[index]["move"]] = nodes[index]["exact"];
  CHECK(exact == std::map<std::string, double>{{"2", 1}, {"5", 1}, {"6", -1}, {"7", -1}});
}

TEST_CASE("a survey counts depth, width, best moves and refutations") {
  // O wins at 7. After 8, X's only reply draws: three nodes lie below the root.
  const GamePtr game = configured_game("tictactoe");
  const SolverFactory solvers = solvers_for(game);
  SolvedPositions solved;
  solved.positions.push_back(parse_line(*game, "0124365").state);
  solved.solutions.push_back(solvers()->solve(solved.positions[0]));
  ThreadPool pool(1);
  const AgentFactory even_handed = [=] {
    return make_uct(game, make_rollout_evaluator(game),
                    {.search = {.budget = {4}}, .exploration = 1e6});
  };
  const Survey survey = survey_searches(*game, even_handed, solved, solvers, {}, pool);
  CHECK(survey.width == 2);
  CHECK(survey.greatest_depth == 2);
  CHECK(survey.mean_depth == 1.25);
  CHECK(survey.best_share == 0.5);
  CHECK(survey.refutation_share == 0.25);
  CHECK(survey.roots.targets == std::vector{1.0});
}

TEST_CASE("a linear probe reads what is linear in a vector, and not what is only noise") {
  Rng rng(1);
  const bool is_linear = GENERATE(true, false);
  std::array<ProbeSamples, 2> halves;
  for (int index = 0; index < 1000; ++index) {
    const std::array<float, 3> vector{static_cast<float>(rng.uniform()),
                                      static_cast<float>(rng.uniform()), 1};
    ProbeSamples& half = halves[index % 2];
    half.vectors.insert(half.vectors.end(), vector.begin(), vector.end());
    half.targets.push_back(is_linear ? 5 + (2 * vector[0]) - vector[1] : rng.uniform());
  }
  CHECK(explained_variance(probe_linearly(halves[0], halves[1]), halves[1].targets) ==
        Approx(is_linear ? 1 : 0).margin(is_linear ? 0.001 : 0.03));
}

}  // namespace
}  // namespace mctsnet
