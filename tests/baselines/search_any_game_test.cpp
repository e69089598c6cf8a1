// UCT and PUCT beyond two players who take turns: dice, three players, discounts and cycles.
#include <algorithm>
#include <cmath>
#include <memory>
#include <string>
#include <vector>

#include "baselines/evaluators.h"
#include "baselines/puct.h"
#include "baselines/uct.h"
#include "games/mnk/rules.h"
#include "games/pig/rules.h"
#include "tests/support/catch.h"
#include "tests/support/planted_evaluator.h"
#include "tests/support/positions.h"
#include "tests/support/probe_games.h"

namespace mctsnet {
namespace {

/// UCT and then PUCT.
std::unique_ptr<Agent> either_search(const GamePtr& game, const EvaluatorPtr& evaluator,
                                     const TreeSearchSettings& search) {
  const bool is_uct = GENERATE(true, false);
  return is_uct ? make_uct(game, evaluator, {search}) : make_puct(game, evaluator, {search});
}

/// One player walks round a ring for ever, unless they leave it by the last cell's door.
struct Ring {
  static constexpr int kCells = 4;
  static constexpr Action kOn = 1;
  static constexpr Action kLeave = 2;

  struct Position {
    std::int32_t cell = 0;
  };

  bool has_door = false;

  static GameSpec spec() { return {.name = "ring", .players = 1, .actions = 3, .discount = 0.5}; }
  static Position start() { return {}; }
  static bool is_over(Position position) { return position.cell == kCells; }
  static int mover(Position /*position*/) { return 0; }
  void list_actions(Position position, ActionList& actions) const {
    actions.push_back(0);
    actions.push_back(kOn);
    if (has_door && position.cell == kCells - 1) actions.push_back(kLeave);
  }
  static PlayerValues play(Position& position, Action action) {
    position.cell = action == kLeave ? kCells : (position.cell + action) % kCells;
    return {{is_over(position) ? 1.0F : 0.0F}};
  }
  static void encode(Position /*position*/, std::span<float> /*planes*/) {}
  static std::uint64_t key(Position position) { return position.cell; }
  static std::string action_text(Position /*position*/, Action action) {
    return std::to_string(action);
  }
  static std::string draw(Position position) { return std::to_string(position.cell); }
};

TEST_CASE("a search knows when to roll and when to hold in pig") {
  const GamePtr game = make_game(Pig(50));
  const auto solver = solvers_for(game)();
  // Exact values at the leaves: only the search's own backups can go wrong.
  const auto exact = std::make_shared<const PlantedEvaluator>(game, [&](StateView state) {
    return PlantedEvaluator::Answer{.values = solver->solve(state).values};
  });
  const auto agent = either_search(game, exact, {.budget = {3000}, .move_rule = MoveRule::kMean});
  for (const int player : {0, 1}) {
    for (const auto& [other, total, best] :
         {std::array{0, 4, Pig::kRoll}, {0, 36, Pig::kHold}, {48, 36, Pig::kRoll}}) {
      CAPTURE(player, other, total);
      Pig::Position position;
      position.player = player;
      position.banked[1 - player] = other;
      position.turn_total = total;
      const State state = state_of(position);
      REQUIRE(solver->solve(state).best_moves() == std::vector{best});
      CHECK(agent->decide(turns_at(state))[0].action == best);
    }
  }
}

TEST_CASE("a search with rollouts converges on the odds of pig") {
  const GamePtr game = make_game(Pig(6));
  const auto agent = either_search(game, make_rollout_evaluator(game), {.budget = {20'000}});
  const State state = state_after(*game, "roll 3");
  const Decision decision = agent->decide(turns_at(state))[0];
  CHECK(decision.action == Pig::kRoll);
  CHECK(decision.value_for_mover.value() ==
        Approx(solvers_for(game)()->solve(state).values[0]).margin(0.03));
}

TEST_CASE("a search keeps the value of three-player mnk endings") {
  const GamePtr game = make_mnk({});
  const auto solver = solvers_for(game)();
  Rng rng(1);
  Turns turns;
  while (turns.size() < 90) {
    Line line{.state = game->start()};
    while (!game->is_over(line.state) && line.ply() < 6 + (turns.size() % 3)) {
      line.play(*game, random_action(*game, line.state, rng));
    }
    if (solver->solve(line.state).allows_error()) turns.add(line.state, rng(), turns.size());
  }
  const std::vector<Decision> decisions =
      either_search(game, make_rollout_evaluator(game), {.budget = {1000}})->decide(turns);
  int kept = 0;
  for (int turn = 0; turn < turns.size(); ++turn) {
    const Solution solution = solver->solve(turns.positions[turn]);
    kept += std::ranges::count(solution.best_moves(), decisions[turn].action);
    const PlayerValues values = decisions[turn].values.value();
    REQUIRE(values[0] + values[1] + values[2] == Approx(0).margin(1e-5));
  }
  // A search need not split a third player's ties as evenly as the solver does.
  CHECK(kept >= 87);
}

TEST_CASE("a search prefers a small reward now to a discounted larger one") {
  constexpr int kEnd = ScriptedRules::kEnd;
  const float discount = GENERATE(0.5F, 1.0F);
  const bool solver = GENERATE(false, true);
  const GamePtr game = make_game(
      ScriptedRules({.name = "patience", .players = 1, .actions = 2, .discount = discount},
                    {{.moves = {{0, 1}, {1, kEnd, {{0.5}}}}},
                     {.moves = {{0, 2}}},
                     {.moves = {{0, kEnd, {{1}}}}}}));
  const auto agent = either_search(game, make_rollout_evaluator(game),
                                   {.budget = {200}, .proves_outcomes = solver});
  CHECK(agent->decide(turns_at(game->start()))[0].action == (discount < 1 ? 1 : 0));
  CHECK(agent->decide(turns_at(state_after(*game, "0")))[0].value_for_mover == discount);
}

TEST_CASE("a search adds one position a simulation in a game that never ends") {
  const GamePtr game = make_game(Ring{});
  const auto network = planted(game, {.priors = {1, 0, 0}});
  const auto agent = either_search(
      game, network, {.budget = {500}, .reuse_subtree = true, .proves_outcomes = true});
  agent->decide(turns_at(game->start()));
  CHECK(network->positions() == 501);
  agent->decide(turns_at(game->start()));
  CHECK(network->positions() == 1001);
}

TEST_CASE("a search takes the shortest way out of a cycle") {
  const GamePtr game = make_game(Ring{.has_door = true});
  const auto agent = either_search(game, planted(game), {.budget = {2000}, .reuse_subtree = true});
  Line line{.state = game->start()};
  while (!game->is_over(line.state) && line.ply() < 10) {
    line.play(*game, agent->decide(turns_at(line.state))[0].action);
  }
  CHECK(line_text(*game, line) == "1112");
}

}  // namespace
}  // namespace mctsnet
