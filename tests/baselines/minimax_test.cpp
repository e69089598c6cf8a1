#include "baselines/minimax.h"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "baselines/evaluators.h"
#include "core/thread_pool.h"
#include "games/pig/rules.h"
#include "tests/support/catch.h"
#include "tests/support/failure.h"
#include "tests/support/planted_evaluator.h"
#include "tests/support/positions.h"
#include "tests/support/probe_games.h"

namespace mctsnet {
namespace {

using Floats = std::vector<float>;

EvaluatorPtr exact(const GamePtr& game) { return make_exact_evaluator(game, solvers_for(game)); }

Decision decide(const GamePtr& game, const EvaluatorPtr& evaluator, const MinimaxSettings& settings,
                StateView state) {
  return make_minimax(game, evaluator, settings)->decide(turns_at(state))[0];
}

Floats scores_of(const Decision& decision) {
  Floats scores;
  for (const RootMove& move : decision.root_moves) scores.push_back(move.value_for_mover.value());
  return scores;
}

/// As a badly learned game might be: arbitrary rewards and movers, no end, and some positions that
/// are not over and have no move.
struct Dream {
  struct Position {
    std::uint64_t bits = 1;
  };

  /// Movers are drawn from these.
  std::vector<int> movers;

  static GameSpec spec() {
    return {.name = "dream", .actions = 3, .max_plies = 1, .discount = 0.9F};
  }
  static Position start() { return {}; }
  static bool is_over(Position /*position*/) { return false; }
  int mover(Position position) const {
    return position.bits == 1 ? 0 : movers[(position.bits >> 8) % movers.size()];
  }
  void list_actions(Position position, ActionList& actions) const {
    if (position.bits % 11 == 0 && mover(position) != kChance) return;
    for (Action action = 0; action < 3; ++action) actions.push_back(action);
  }
  static double chance_probability(Position /*position*/, Action outcome) {
    return (outcome + 1) / 6.0;
  }
  static PlayerValues play(Position& position, Action action) {
    position.bits = mix_bits(position.bits + action);
    return zero_sum(0, (static_cast<float>(position.bits >> 60) - 8) / 10);
  }
  static void encode(Position /*position*/, std::span<float> /*planes*/) {}
  static std::uint64_t key(Position position) { return position.bits; }
  static std::string action_text(Position /*position*/, Action action) {
    return std::to_string(action);
  }
  static std::string draw(Position /*position*/) { return {}; }
};

TEST_CASE("minimax counts the published nodes and cutoffs of tic-tac-toe") {
  const GamePtr game = tictactoe_game();
  const auto counts = [&](const EvaluatorPtr& evaluator, const MinimaxSettings& settings) {
    const Decision decision = decide(game, evaluator, settings, game->start());
    CHECK(scores_of(decision) == Floats(9, 0));
    return std::vector{decision.cost.nodes, decision.cost.cutoffs};
  };
  using Counts = std::vector<std::int64_t>;
  CHECK(counts(nullptr, {.alpha_beta = false}) == Counts{294'777, 0});
  CHECK(counts(nullptr, {}) == Counts{18'194, 13'640});
  CHECK(counts(exact(game), {.order_moves = true}) == Counts{3'829, 2'844});
}

TEST_CASE("minimax scores every move of the probe games as the tablebase does") {
  constexpr int kEnd = ScriptedRules::kEnd;
  const GamePtr alone =
      make_game(ScriptedRules({.name = "alone", .players = 1, .actions = 2, .discount = 0.5},
                              {{.moves = {{0, 1}, {1, kEnd, {{0.25}}}}},
                               {.moves = {{0, kEnd, {{-1}}}, {1, kEnd, {{1}}}}}}));
  for (const GamePtr& game :
       {extra_turn_game(), mid_game_reward_game(), chance_game(), alone, connect4_game(4, 2)}) {
    const auto solver = solvers_for(game)();
    const States turns = all_turns(*game);
    for (int turn = 0; turn < turns.size(); ++turn) {
      CAPTURE(game->spec().name, game->draw(turns[turn]));
      const Solution solution = solver->solve(turns[turn]);
      Floats values;
      for (const MoveValue& move : solution.moves) values.push_back(move.value_for_mover);
      const Decision decision = decide(game, nullptr, {}, turns[turn]);
      REQUIRE(scores_of(decision) == values);
      REQUIRE(decision.value_for_mover == std::ranges::max(values));
      REQUIRE(std::ranges::count(solution.best_moves(), decision.action) == 1);
      REQUIRE(scores_of(decide(game, exact(game), {.depth = 1}, turns[turn])) == values);
    }
  }
}

TEST_CASE("minimax averages over the dice and evaluates only where a player moves") {
  const GamePtr game = make_game(Pig(20));
  const State state = state_after(*game, "roll 6 hold roll 5 roll 4");
  const Solution solution = solvers_for(game)()->solve(state);
  for (const int depth : {1, 2, 3}) {
    const Floats scores = scores_of(decide(game, exact(game), {.depth = depth}, state));
    CHECK(scores[0] == Approx(solution.moves[0].value_for_mover));
    CHECK(scores[1] == Approx(solution.moves[1].value_for_mover));
  }
  CHECK(decide(game, planted(game), {.depth = 1}, state).cost.network_calls == 7);
}

TEST_CASE("minimax sees no further than its depth and draws evenly among equal moves") {
  const GamePtr game = tictactoe_game();
  const State state = state_after(*game, "048");  // A corner loses, four plies on.
  CHECK(scores_of(decide(game, nullptr, {.depth = 3}, state)) == Floats(6, 0));
  CHECK(scores_of(decide(game, nullptr, {.depth = 4}, state)) == Floats{0, -1, 0, 0, -1, 0});

  const std::vector<Decision> decisions =
      make_minimax(game, nullptr, {.depth = 4})->decide(turns_at(state, 400));
  CHECK(decisions[0].policy == Floats{0, 0.25, 0, 0.25, 0, 0.25, 0, 0.25, 0});
  for (const Action cell : {1, 3, 5, 7}) {
    CHECK(std::ranges::count(decisions, cell, &Decision::action) == Approx(100).margin(30));
  }
  CHECK(decide(game, nullptr, {.depth = 4}, state).action == decisions[0].action);
}

TEST_CASE("pruning and ordering change no root score") {
  const GamePtr board = connect4_game(5, 4);
  const GamePtr dream = make_game(Dream{{0, 1, 0, 1, 0, 1, kChance}});
  for (const auto& [game, evaluator] :
       std::vector<std::pair<GamePtr, EvaluatorPtr>>{{board, make_rollout_evaluator(board)},
                                                     {board, planted_by_key(board)},
                                                     {dream, planted_by_key(dream)}}) {
    const Decision plain = decide(game, evaluator, {5, false}, game->start());
    for (const bool ordered : {false, true}) {
      const Decision pruned = decide(game, evaluator, {5, true, ordered}, game->start());
      CHECK(scores_of(pruned) == scores_of(plain));
      CHECK(pruned.cost.nodes < plain.cost.nodes);
    }
  }
}

TEST_CASE("minimax asks a network about each position once") {
  const GamePtr game = tictactoe_game();
  const auto network = planted_by_key(game);
  const std::vector<Decision> decisions =
      make_minimax(game, network, {3, false})->decide(turns_at(game->start(), 2));
  CHECK(network->positions() == 252);
  CHECK(decisions[0].cost.network_calls == 252);
  CHECK(decisions[1].cost.network_calls == 0);
  CHECK(scores_of(decisions[1]) == scores_of(decisions[0]));
}

TEST_CASE("minimax refuses three players and dice that never stop") {
  CHECK_THAT(failure_of([] { make_minimax(three_player_game(), nullptr, {}); }),
             contains("3 players"));
  const GamePtr game = make_game(Dream{{kChance}});
  CHECK_THAT(failure_of<RunError>([&] { decide(game, nullptr, {}, game->start()); }),
             contains("chance"));
}

TEST_CASE("the exact evaluator serves several threads") {
  const GamePtr game = tictactoe_game();
  const EvaluatorPtr evaluator = exact(game);
  const Turns turns = turns_at(state_after(*game, "01"), 2);
  std::array<Evaluations, 8> answers;
  ThreadPool pool(4);
  pool.for_each(answers.size(), [&](int index) {
    answers[index] = evaluator->evaluate(turns.positions, turns.seeds);
  });
  constexpr float kThird = 1.0F / 3;
  for (const Evaluations& answer : answers) {
    CHECK(answer.values[1] == zero_sum(0, 1));
    CHECK(Floats(answer.priors.begin() + 9, answer.priors.end()) ==
          Floats{0, 0, 0, kThird, kThird, 0, kThird, 0, 0});
  }
}

TEST_CASE("priors and values can come from different evaluators") {
  const GamePtr game = extra_turn_game();
  const Turns turns = turns_at(game->start());
  const EvaluatorPtr policy = planted(game, {{0.75, 0, 0.25}, zero_sum(0, -1)});
  const EvaluatorPtr value = planted(game, {{0, 0, 1}, zero_sum(0, 0.5)});

  const Evaluations combined =
      make_combined_evaluator(policy, value)->evaluate(turns.positions, turns.seeds);
  CHECK(combined.priors == Floats{0.75, 0, 0.25});
  CHECK(combined.values[0] == zero_sum(0, 0.5));
  const Evaluations uniform =
      make_uniform_prior_evaluator(game, value)->evaluate(turns.positions, turns.seeds);
  CHECK(uniform.priors == Floats{0.5, 0, 0.5});
  CHECK(uniform.values[0] == zero_sum(0, 0.5));

  CHECK(make_combined_evaluator(policy, value)->is_network());
  CHECK_FALSE(make_combined_evaluator(policy, make_rollout_evaluator(game))->is_network());
}

}  // namespace
}  // namespace mctsnet
