#include "eval/accuracy.h"

#include <vector>

#include "baselines/simple_agents.h"
#include "tests/support/catch.h"
#include "tests/support/failure.h"
#include "tests/support/positions.h"
#include "tests/support/probe_games.h"
#include "tests/support/scripted_agent.h"

namespace mctsnet {
namespace {

Exam exam_of(const GamePtr& game) {
  ThreadPool pool(2);
  const States turns = all_turns(*game);
  const auto solutions = solve_all(turns, solvers_for(game), pool);
  Exam exam;
  for (int index = 0; index < turns.size(); ++index) exam.add(turns[index], *solutions[index]);
  return exam;
}

AccuracyResult measure(const AgentFactory& agent, const Exam& exam,
                       const DecisionSettings& deciding = {}, int threads = 1) {
  ThreadPool pool(threads);
  return measure_accuracy(agent, exam, deciding, pool);
}

TEST_CASE("accuracy and value lost are as worked out by hand") {
  const Exam exam = exam_of(mid_game_reward_game());
  const AccuracyResult result = measure(scripted_agent([](StateView) { return 0; }), exam);
  CHECK(result.value_lost == std::vector<double>{0.5, 1, 0, 0, 0.5});
  CHECK(result.kept == std::vector<double>{0, 0, 1, 1, 0});
  CHECK(result.errors == 3);
  CHECK(result.accuracy.value == Approx(0.4));
  CHECK(result.mean_value_lost == Approx(0.4));
  CHECK(result.cost.moves == 5);
  CHECK(exam.random_floor() == 0.5);
}

TEST_CASE("an exam takes only positions that allow an error") {
  const GamePtr game = tictactoe_game();
  const auto solver = solvers_for(game)();
  Exam exam;
  const auto add = [&](const char* moves) {
    const State state = state_after(*game, moves);
    return exam.add(state, solver->solve(state));
  };
  CHECK_FALSE(add(""));       // Every move draws.
  CHECK_FALSE(add("014"));    // Every move loses.
  CHECK_FALSE(add("03142"));  // The game is over.
  CHECK_THAT(failure_of([&] { measure(scripted_agent([](StateView) { return 8; }), exam); }),
             contains("no accuracy"));
  CHECK(add("0"));
  CHECK(exam.random_floor() == 1.0 / 8);
  CHECK_THROWS_WITH(measure(scripted_agent([](StateView) { return 0; }), exam),
                    contains("plays a legal move"));
}

TEST_CASE("perfect play makes no error and random play is at the floor") {
  const GamePtr game = tictactoe_game();
  const Exam exam = exam_of(game);
  const SolverFactory solvers = solvers_for(game);
  const AccuracyResult perfect = measure([&] { return make_perfect_agent(game, solvers()); }, exam);
  CHECK(perfect.errors == 0);
  CHECK(perfect.accuracy.low < 1);
  const AccuracyResult random = measure([&] { return make_random_agent(game); }, exam);
  CHECK(random.accuracy.value == Approx(exam.random_floor()).margin(0.03));
}

TEST_CASE("answers depend on the seed and not on threads or batches") {
  const GamePtr game = tictactoe_game();
  const Exam exam = exam_of(game);
  const AgentFactory agent = [&] { return make_random_agent(game); };
  const std::vector<Action> expected = measure(agent, exam, {.batch = 128, .seed = 1}).moves;
  CHECK(measure(agent, exam, {.batch = 7, .seed = 1}, 3).moves == expected);
  CHECK(measure(agent, exam, {.batch = 128, .seed = 2}).moves != expected);
}

}  // namespace
}  // namespace mctsnet
