// What lasts over a whole game: the graph, proofs and the clock; and best-first search.

#include <set>

#include "baselines/best_first.h"
#include "baselines/gumbel.h"
#include "tests/support/catch.h"
#include "tests/support/classic_search.h"
#include "tests/support/configured_games.h"
#include "tests/support/failure.h"

namespace mctsnet {
namespace {

std::unique_ptr<Agent> search_named(const std::string& name, const GamePtr& game,
                                    const EvaluatorPtr& network, const TreeSearchSettings& search) {
  if (name == "uct") return make_uct(game, network, {search, 2});
  if (name == "puct") return make_puct(game, network, {search});
  return make_gumbel(game, network,
                     {.simulations = search.budget.simulations,
                      .reuse_subtree = search.reuse_subtree,
                      .transpositions = search.transpositions,
                      .follows_proofs = search.follows_proofs,
                      .clock = search.budget.clock});
}

struct WholeGame {
  State end;
  /// By seat.
  std::array<std::vector<Decision>, 2> decisions;

  std::int64_t calls(int seat) const {
    std::int64_t sum = 0;
    for (const Decision& decision : decisions[seat]) sum += decision.cost.network_calls;
    return sum;
  }
};

WholeGame play_all_seats(const Game& game, Agent& agent, const State& start) {
  WholeGame played{start};
  for (std::uint64_t seed = 0; !game.is_over(played.end); ++seed) {
    const Decision decision = agent.decide(turns_at(played.end, 1, seed))[0];
    played.decisions.at(game.mover(played.end)).push_back(decision);
    game.play(played.end, decision.action);
  }
  return played;
}

TEST_CASE("a graph values no position twice, in a search or in a game") {
  const GamePtr game = configured_game("gridworld", "{max_steps: 30}");
  std::multiset<std::uint64_t> asked;
  const auto network = std::make_shared<PlantedEvaluator>(game, [&](StateView state) {
    asked.insert(game->key(state));
    return PlantedEvaluator::Answer{.values = {{0.5F}}};
  });
  const auto agent = search_named(GENERATE("uct", "puct", "gumbel"), game, network,
                                  {.budget = {200}, .reuse_subtree = true, .transpositions = true});
  const WholeGame played = play_all_seats(*game, *agent, game->start());
  CHECK(played.calls(0) == std::ssize(asked));
  CHECK(asked.size() > 10);
  for (const std::uint64_t key : asked) REQUIRE(asked.count(key) == 1);
}

TEST_CASE("a graph search finds the best move of every probe game and plays Pig") {
  const std::string name = GENERATE("uct", "puct");
  const TreeSearchSettings search{
      .budget = {2000}, .transpositions = true, .follows_proofs = GENERATE(false, true)};
  for (const GamePtr& game : probe_games()) {
    const Solution exact = solvers_for(game)()->solve(game->start());
    CHECK(decide(search_named(name, game, planted(game), search), game->start()).action ==
          exact.best_moves()[0]);
  }
  const GamePtr pig = configured_game("pig", "{target: 6}");
  const Decision decision =
      decide(search_named(name, pig, make_rollout_evaluator(pig), search), pig->start());
  CHECK(*decision.value_for_mover ==
        Approx(solvers_for(pig)()->solve(pig->start()).values[0]).margin(0.15));
}

TEST_CASE("a proof ends the search, and its line is followed for nothing") {
  const GamePtr game = tictactoe_game();
  const State won = state_after(*game, "0148");
  const auto agent = search_named(
      GENERATE("uct", "puct", "gumbel"), game, planted(game),
      {.budget = {5000}, .transpositions = GENERATE(false, true), .follows_proofs = true});
  const WholeGame played = play_all_seats(*game, *agent, won);
  const std::vector<Decision>& winners = played.decisions[0];
  CHECK(winners.front().cost.simulations < 5000);
  CHECK(played.calls(0) == winners.front().cost.network_calls);
  REQUIRE(winners.size() > played.decisions[1].size());
  REQUIRE(winners.size() > 1);
  for (const Decision& decision : winners)
    CHECK((decision.is_proven && decision.value_for_mover == 1));

  Turns other_game;
  other_game.add(won, 0, 1);
  CHECK(agent->decide(other_game)[0].cost.network_calls == winners.front().cost.network_calls);
}

TEST_CASE("a puzzle's proof holds within the steps that are left") {
  const GamePtr roomy = configured_game("gridworld");
  int proofs = 0;
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    const int distance = solvers_for(roomy)()->score(roomy->level(seed)).value();
    for (const int spare : {-1, 0, 2}) {
      const GamePtr game = configured_game(
          "gridworld", fmt::format("{{max_steps: {}}}", std::max(distance + spare, 1)));
      const auto agent = make_uct(game, planted(game),
                                  {{.budget = {300},
                                    .reuse_subtree = true,
                                    .transpositions = true,
                                    .follows_proofs = true}});
      const WholeGame played = play_all_seats(*game, *agent, roomy->level(seed));
      if (std::ranges::none_of(played.decisions[0], &Decision::is_proven)) continue;
      REQUIRE(game->is_solved(played.end));
      ++proofs;
    }
  }
  CHECK(proofs > 6);
}

TEST_CASE("each side keeps to its clock, and then gets the root's own evaluation") {
  const GamePtr game = connect4_game();
  const int calls = GENERATE(0, 5, 300);
  const Clock clock{.calls = calls, .pace = GENERATE(1.0, 1000.0)};
  const auto agent = search_named(GENERATE("uct", "puct", "gumbel"), game, planted_by_key(game),
                                  {.budget = {.simulations = 1000, .clock = clock}});
  const WholeGame played = play_all_seats(*game, *agent, game->start());
  for (const int seat : {0, 1}) {
    std::int64_t left = calls;
    for (const Decision& decision : played.decisions[seat]) {
      REQUIRE(decision.cost.network_calls <= std::max<std::int64_t>(left, 1));
      left -= decision.cost.network_calls;
    }
    CHECK(played.calls(seat) > calls / 8);
  }
}

TEST_CASE("a clock gives more calls to a move that is in doubt") {
  const GamePtr game = connect4_game();
  const auto calls_for = [&](float value, double focus) {
    const auto agent = make_puct(game, planted(game, {.values = zero_sum(0, value)}),
                                 {{.budget = {.clock = Clock{.calls = 1000, .focus = focus}}}});
    return decide(agent, game->start()).cost.network_calls;
  };
  CHECK(calls_for(0, 1) > 3 * calls_for(0.99F, 1));
  CHECK(calls_for(0, 0) == calls_for(0.99F, 0));
}

TEST_CASE("a clock refunds the moves that are taken back") {
  const GamePtr game = connect4_game();
  const auto agent = make_puct(game, planted(game), {{.budget = {.clock = Clock{100, 8, 0}}}});
  const auto calls_at = [&](const char* moves) {
    const Line line = parse_line(*game, moves);
    Turns turns = turns_at(line.state);
    turns.lines = {&line};
    return agent->decide(turns)[0].cost.network_calls;
  };
  const std::int64_t first = calls_at("");
  const std::int64_t second = calls_at("44");
  CHECK(second < first);
  CHECK(calls_at("45") == second);
  CHECK(calls_at("") == first);
}

TEST_CASE("a clock does not hang where simulations are free") {
  const GamePtr game = bandit({0, 0});
  const auto agent =
      make_puct(game, planted(game), {{.budget = {.clock = Clock{.calls = 1'000'000}}}});
  const Cost cost = decide(agent, game->start()).cost;
  CHECK(cost.network_calls == 1);
  CHECK(cost.simulations == 32 + 4);
}

TEST_CASE("variance scaling explores less where returns agree, and more where they spread") {
  const auto visits_of_worse = [](const Floats& rewards, double scale) {
    const GamePtr game = bandit(rewards);
    const PuctSettings settings{
        .search = with_budget(400), .exploration = 10, .variance_scale = scale};
    return visits_of(decide(make_puct(game, planted(game), settings), game->start()))[1];
  };
  CHECK(visits_of_worse({0.1F, -0.1F}, 0.85) < visits_of_worse({0.1F, -0.1F}, 0));
  CHECK(visits_of_worse({1, -1}, 0.85) > visits_of_worse({1, -1}, 0));
}

TEST_CASE("best-first search solves a level on its first move, even with no step to spare") {
  const GamePtr roomy = configured_game("gridworld");
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    const int distance = solvers_for(roomy)()->score(roomy->level(seed)).value();
    const GamePtr game = configured_game("gridworld", fmt::format("{{max_steps: {}}}", distance));
    const auto misleading = std::make_shared<PlantedEvaluator>(game, [&](StateView state) {
      return PlantedEvaluator::Answer{
          .values = {{static_cast<float>(Rng(game->key(state)).uniform())}}};
    });
    const WholeGame played = play_all_seats(
        *game, *make_best_first(game, misleading, {.calls = 5000}), roomy->level(seed));
    CHECK(game->is_solved(played.end));
    CHECK(played.calls(0) == played.decisions[0].front().cost.network_calls);
  }
}

TEST_CASE("best-first search goes straight where the evaluator is right, and keeps to its calls") {
  const GamePtr game = configured_game("sokoban", "{size: 7, boxes: 2}");
  const auto network = std::make_shared<PlantedEvaluator>(
      game, [exact = make_exact_evaluator(game, solvers_for(game)), game](StateView state) {
        const Evaluations known = exact->evaluate(turns_at(state).positions, {});
        return PlantedEvaluator::Answer{known.priors, known.values[0]};
      });
  const int distance = solvers_for(game)()->score(game->start()).value();
  const WholeGame played =
      play_all_seats(*game, *make_best_first(game, network, {.value_weight = 100}), game->start());
  CHECK(std::ssize(played.decisions[0]) == distance);
  CHECK(played.calls(0) < 2 * distance);
  CHECK(decide(make_best_first(game, planted(game), {.calls = 3}), game->start())
            .cost.network_calls == 3);
  CHECK_THAT(failure_of([] { make_best_first(tictactoe_game(), nullptr, {}); }),
             contains("puzzles"));
}

}  // namespace
}  // namespace mctsnet
