// The agents that do not search, and the evaluators.
#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

#include "baselines/evaluators.h"
#include "baselines/puct.h"
#include "baselines/simple_agents.h"
#include "tests/support/catch.h"
#include "tests/support/failure.h"
#include "tests/support/planted_evaluator.h"
#include "tests/support/positions.h"
#include "tests/support/probe_games.h"

namespace mctsnet {
namespace {

using Floats = std::vector<float>;

void check_moves_follow(const Floats& expected, Agent& agent, StateView state) {
  constexpr int kGames = 4000;
  const std::vector<Decision> decisions = agent.decide(turns_at(state, kGames));
  for (Action action = 0; action < std::ssize(expected); ++action) {
    const double played = std::ranges::count(decisions, action, &Decision::action);
    CHECK(played / kGames == Approx(expected[action]).margin(expected[action] == 0 ? 0 : 0.03));
  }
}

Evaluations evaluate(const Evaluator& evaluator, const Turns& turns) {
  return evaluator.evaluate(turns.positions, turns.seeds);
}

Turns turns_after(const Game& game, const std::vector<const char*>& lines) {
  Turns turns;
  for (const char* moves : lines) turns.add(state_after(game, moves), turns.size(), turns.size());
  return turns;
}

TEST_CASE("the random agent plays each legal move equally often") {
  const GamePtr game = extra_turn_game();
  const auto agent = make_random_agent(game);
  check_moves_follow({0.5, 0, 0.5}, *agent, game->start());
  const Decision decision = agent->decide(turns_at(game->start()))[0];
  CHECK(decision.policy == Floats{0.5, 0, 0.5});
  CHECK_FALSE(decision.value_for_mover.has_value());
  CHECK(agent->decide({}).empty());
}

TEST_CASE("the perfect agent plays each move that keeps the value equally often") {
  const GamePtr game = tictactoe_game();
  const auto agent = make_perfect_agent(game, solvers_for(game)());
  check_moves_follow({0.25, 0, 0.25, 0, 0, 0, 0.25, 0, 0.25}, *agent, state_after(*game, "4"));
  const std::vector<Decision> decisions = agent->decide(turns_after(*game, {"4", "01", "014"}));
  CHECK(decisions[0].value_for_mover == 0.0F);
  CHECK(decisions[1].value_for_mover == 1.0F);
  CHECK(decisions[2].value_for_mover == -1.0F);
}

TEST_CASE("the policy agent plays the prior at its temperature") {
  const GamePtr game = extra_turn_game();
  const Floats prior{0.25, 0, 0.75};
  const EvaluatorPtr network = planted(game, {prior});
  check_moves_follow({0, 0, 1}, *make_policy_agent(game, network), game->start());
  check_moves_follow({0, 0, 1}, *make_policy_agent(game, network, 1e-6), game->start());
  check_moves_follow(prior, *make_policy_agent(game, network, 1), game->start());
  check_moves_follow({0.5, 0, 0.5}, *make_policy_agent(game, network, 100), game->start());
}

TEST_CASE("the policy agent asks once a batch and reports the mover's value") {
  const GamePtr game = extra_turn_game();
  const auto network = planted(game, {.values = zero_sum(0, 0.5)});
  const std::vector<Decision> decisions =
      make_policy_agent(game, network)->decide(turns_after(*game, {"0", "2"}));
  CHECK(network->batches() == 1);
  CHECK(decisions[0].value_for_mover == -0.5F);
  CHECK(decisions[1].value_for_mover == 0.5F);
  CHECK(decisions[1].policy == Floats{0, 0.5, 0.5});
  CHECK(decisions[1].cost.network_calls == 1);
}

TEST_CASE("the policy agent has no fallback for a broken network") {
  const GamePtr game = extra_turn_game();
  const auto play = [&](const Floats& prior) {
    make_policy_agent(game, planted(game, {prior}))->decide(turns_at(game->start()));
  };
  CHECK_THAT(failure_of<RunError>([&] { play({0.5, 0, std::nanf("")}); }),
             contains("not a finite number"));
  CHECK_THROWS_WITH(play({0, 0, 0}), contains("the greatest finite"));
  CHECK_THROWS_WITH(play({1}), contains("a prior for each action"));
}

TEST_CASE("a rollout depends on its own seed and averages to random play") {
  constexpr int kRollouts = 10'000;
  const GamePtr game = tictactoe_game();
  const EvaluatorPtr rollouts = make_rollout_evaluator(game);
  const Evaluations together = evaluate(*rollouts, turns_at(game->start(), kRollouts));
  for (int seed = 0; seed < 20; ++seed) {
    CHECK(evaluate(*rollouts, turns_at(game->start(), 1, seed)).values[0] == together.values[seed]);
  }
  double total = 0;
  for (const PlayerValues& values : together.values) total += values[0];
  CHECK(total / kRollouts == Approx((737.0 - 363.0) / 1260).margin(0.035));  // Wins less losses.

  CHECK(evaluate(*rollouts, turns_after(*game, {"01238"})).priors ==
        Floats{0, 0, 0, 0, 0.25, 0.25, 0.25, 0.25, 0});
}

TEST_CASE("the cache asks about each position once") {
  const GamePtr game = tictactoe_game();
  const auto network = planted_by_key(game);
  const EvaluatorPtr cached = make_cached_evaluator(game, network);
  for (const Turns& turns :
       {turns_after(*game, {"041", "4", "140"}), turns_after(*game, {"8", "4", "8", "041"}),
        turns_after(*game, {"4"})}) {
    const Evaluations expected = evaluate(*planted_by_key(game), turns);
    const Evaluations answered = evaluate(*cached, turns);
    CHECK(answered.priors == expected.priors);
    CHECK(answered.values == expected.values);
  }
  CHECK(network->positions() == 3);
  CHECK(network->batches() == 2);
  CHECK_THROWS_WITH(make_cached_evaluator(game, make_rollout_evaluator(game)),
                    contains("the position alone"));
}

TEST_CASE("a search is the same with the cache on and off") {
  const GamePtr game = connect4_game();
  const Turns turns = turns_after(*game, {"", "44", "4453"});
  const PuctSettings settings{.search = {.budget = {.simulations = 300}}};
  const auto asked_always = planted_by_key(game);
  const auto asked_once = planted_by_key(game);
  const std::vector<Decision> off = make_puct(game, asked_always, settings)->decide(turns);
  const std::vector<Decision> on =
      make_puct(game, make_cached_evaluator(game, asked_once), settings)->decide(turns);
  for (int turn = 0; turn < turns.size(); ++turn) {
    CHECK(on[turn].policy == off[turn].policy);
    CHECK(on[turn].value_for_mover == off[turn].value_for_mover);
  }
  CHECK(asked_once->positions() < asked_always->positions());
}

TEST_CASE("the cache remembers nothing of a batch that failed") {
  const GamePtr game = tictactoe_game();
  bool is_broken = true;
  const auto answer = [&](StateView) {
    if (is_broken) throw RunError("out of memory");
    return PlantedEvaluator::Answer{.values = zero_sum(0, 0.5)};
  };
  const EvaluatorPtr cached =
      make_cached_evaluator(game, std::make_shared<const PlantedEvaluator>(game, answer));
  CHECK_THROWS_AS(evaluate(*cached, turns_at(game->start())), RunError);
  is_broken = false;
  CHECK(evaluate(*cached, turns_at(game->start())).values[0] == zero_sum(0, 0.5));
}

}  // namespace
}  // namespace mctsnet
