#include "baselines/gumbel.h"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <numeric>

#include "tests/support/catch.h"
#include "tests/support/planted_evaluator.h"
#include "tests/support/positions.h"
#include "tests/support/probe_games.h"

namespace mctsnet {
namespace {

/// A game of two whose legal moves, rewards, extra turns and endings all follow from a 32-bit hash,
/// so that it is as easily written in JAX.
struct HashGame {
  static constexpr int kActions = 20;

  struct Position {
    std::uint32_t hash = 0;
    std::int32_t mover = 0;
    std::int32_t is_over = 0;

    std::uint32_t bits(std::uint32_t purpose) const {
      std::uint32_t mixed = hash + ((purpose + 1) * 0x9E3779B9U);
      mixed = (mixed ^ (mixed >> 16)) * 0x85EBCA6BU;
      mixed = (mixed ^ (mixed >> 13)) * 0xC2B2AE35U;
      return mixed ^ (mixed >> 16);
    }
    /// In [-1, 1), and exact in a float.
    float number(std::uint32_t purpose) const { return ((bits(purpose) >> 8) * 0x1p-23F) - 1; }
    /// From one move in ten to all of them.
    bool allows(Action action) const {
      return action == static_cast<Action>(hash % kActions) ||
             bits(100 + action) % 10 <= 3 * (bits(200) % 4);
    }
  };

  static GameSpec spec() { return {.name = "hash", .actions = kActions, .discount = 0.875}; }
  static Position start() { return {}; }
  static bool is_over(Position position) { return position.is_over != 0; }
  static int mover(Position position) { return position.mover; }
  static void list_actions(Position position, ActionList& actions) {
    for (Action action = 0; action < kActions; ++action) {
      if (position.allows(action)) actions.push_back(action);
    }
  }
  static PlayerValues play(Position& position, Action action) {
    position.hash = position.bits(action);
    const PlayerValues rewards = zero_sum(position.mover, position.number(201) / 4);
    if (position.bits(202) % 4 != 0) position.mover = 1 - position.mover;
    position.is_over = position.bits(203) % 8 == 0 ? 1 : 0;
    return rewards;
  }
  static void encode(Position /*position*/, std::span<float> /*planes*/) {}
  static std::uint64_t key(Position position) { return position.hash; }
  static std::string action_text(Position /*position*/, Action action) {
    return std::to_string(action);
  }
  static std::string draw(Position position) { return std::to_string(position.hash); }
};

PlantedEvaluator::Answer hash_formula(StateView state) {
  const auto position = position_of<HashGame::Position>(state);
  std::vector<float> priors(HashGame::kActions);
  for (Action action = 0; action < HashGame::kActions; ++action) {
    if (position.allows(action)) priors[action] = std::exp(2 * position.number(300 + action));
  }
  const float total = std::accumulate(priors.begin(), priors.end(), 0.0F);
  for (float& prior : priors) prior /= total;
  return {.priors = priors, .values = zero_sum(position.mover, position.number(204))};
}

std::vector<int> visits_by_action(const Decision& decision) {
  std::vector<int> visits(decision.policy.size());
  for (const RootMove& move : decision.root_moves) visits[move.action] = move.visits;
  return visits;
}

Decision decide_at_start(const GamePtr& game, const EvaluatorPtr& evaluator,
                         const GumbelSettings& settings) {
  return make_gumbel(game, evaluator, settings)->decide(turns_at(game->start()))[0];
}

// gumbel_mctx.txt is the output of gumbel_muzero_policy in google-deepmind/mctx 0.0.71, in float32,
// with gumbel_scale=0 and every other setting at its default. Its recurrent_fn was HashGame and
// hash_formula: the reward and the value for the mover; illegal logits at the least float; a
// discount of 0.875 after an extra turn, -0.875 after any other, and 0 with no further reward once
// the game is over. The roots are the hashes 1 to 64, none left out. A line has the hash, the
// simulations, the action, the root's value, 20 visit counts and 20 action weights.
TEST_CASE("gumbel search equals mctx") {
  const GamePtr game = make_game(HashGame());
  const auto formula = std::make_shared<const PlantedEvaluator>(game, hash_formula);
  std::ifstream file(MCTSNET_SOURCE_DIR "/tests/baselines/gumbel_mctx.txt");
  int positions = 0;
  for (HashGame::Position root; file >> root.hash; ++positions) {
    GumbelSettings settings;
    Action action = 0;
    float value = 0;
    std::vector<int> visits(HashGame::kActions);
    file >> settings.simulations >> action >> value;
    for (int& count : visits) file >> count;

    CAPTURE(root.hash);
    const Decision decision =
        make_gumbel(game, formula, settings)->decide(turns_at(state_of(root)))[0];
    CHECK(decision.action == action);
    CHECK(visits_by_action(decision) == visits);
    CHECK(decision.value_for_mover.value() == Approx(value).margin(1e-5));
    for (const float probability : decision.policy) {
      float weight = 0;
      file >> weight;
      CHECK(probability == Approx(weight).margin(1e-4));
    }
  }
  CHECK(positions == 64);
}

TEST_CASE("gumbel search finds the best move of each probe game") {
  const std::vector<GamePtr> games = probe_games();
  const std::vector<std::pair<Action, float>> best{{2, 1}, {1, 0.25}, {1, 0.3125}, {0, 0.75}};
  for (std::size_t index = 0; index < games.size(); ++index) {
    const GamePtr& game = games[index];
    CAPTURE(game->spec().name);
    // The third player's prior is sound: an inner move that begins badly is never tried again.
    const auto network = std::make_shared<const PlantedEvaluator>(game, [&](StateView state) {
      return PlantedEvaluator::Answer{game->mover(state) == 2 ? std::vector{0.1F, 0.9F}
                                                              : std::vector<float>()};
    });
    const Decision decision = decide_at_start(game, network, {.simulations = 4000});
    const auto [action, value] = best[index];
    CHECK(decision.action == action);
    CHECK(decision.policy[action] > 0.99);
    CHECK(std::ranges::find(decision.root_moves, action, &RootMove::action)
              ->value_for_mover.value() == Approx(value).margin(0.05));
    CHECK(decision.values.value()[0] == decision.value_for_mover.value());
  }
}

TEST_CASE("gumbel search works with 0, 1 and 2 simulations, and with priors of zero") {
  const GamePtr game = connect4_game();
  const std::vector<float> priors{0, 0.25, 0, 0.75, 0, 0, 0};
  const int simulations = GENERATE(0, 1, 2);
  const Decision decision =
      decide_at_start(game, planted(game, {.priors = priors}), {.simulations = simulations});
  CHECK(decision.action == 3);
  CHECK(visits_by_action(decision) ==
        std::vector{0, simulations / 2, 0, std::min(simulations, 1), 0, 0, 0});
  // Equal values improve nothing.
  for (int action = 0; action < 7; ++action) {
    CHECK(decision.policy[action] == Approx(priors[action]).margin(1e-6));
  }
  CHECK(decision.cost.simulations == simulations);
  CHECK(decision.cost.network_calls == simulations + 1);
}

TEST_CASE("gumbel search halves the moves that it considers") {
  const GamePtr game = connect4_game();
  const auto sorted_visits = [&](int considered) {
    std::vector<int> visits = visits_by_action(decide_at_start(
        game, planted_by_key(game), {.simulations = 16, .considered_moves = considered}));
    std::ranges::sort(visits);
    return visits;
  };
  CHECK(sorted_visits(4) == std::vector{0, 0, 0, 2, 2, 6, 6});
  CHECK(sorted_visits(1) == std::vector{0, 0, 0, 0, 0, 0, 16});
}

TEST_CASE("gumbel noise draws the move from the prior and leaves the policy alone") {
  const GamePtr game = connect4_game();
  const std::vector<float> priors{0.1, 0, 0.2, 0.7, 0, 0, 0};
  constexpr int kDraws = 4000;
  const auto agent = make_gumbel(game, planted(game, {.priors = priors}),
                                 {.simulations = GENERATE(0, 4), .gumbel_scale = 1});
  const std::vector<Decision> decisions = agent->decide(turns_at(game->start(), kDraws));
  for (Action action = 0; action < 7; ++action) {
    const double count = std::ranges::count(decisions, action, &Decision::action);
    CHECK(count / kDraws == Approx(priors[action]).margin(0.025));
    CHECK(decisions[0].policy[action] == Approx(priors[action]).margin(1e-6));
  }
}

TEST_CASE("gumbel search decides in a batch as it does alone, with one call a simulation") {
  const GamePtr game = connect4_game();
  const GumbelSettings settings{.simulations = 20, .gumbel_scale = 1};
  Turns turns;
  for (const char* moves : {"4", "444444", "121212", "111111222222"}) {
    turns.add(state_after(*game, moves), 7 + turns.size(), turns.size());
  }
  const auto network = planted_by_key(game);
  const std::vector<Decision> together = make_gumbel(game, network, settings)->decide(turns);
  CHECK(network->batches() == 21);
  const auto agent = make_gumbel(game, network, settings);
  for (int turn = 0; turn < turns.size(); ++turn) {
    const Decision alone = agent->decide(turns_at(turns.positions[turn], 1, turns.seeds[turn]))[0];
    CHECK(alone.action == together[turn].action);
    CHECK(alone.policy == together[turn].policy);
  }
}

TEST_CASE("gumbel search halves afresh over a reused subtree") {
  const GamePtr game = connect4_game();
  const auto agent = make_gumbel(game, planted_by_key(game),
                                 {.simulations = 16, .considered_moves = 4, .reuse_subtree = true});
  const std::vector<int> before = visits_by_action(agent->decide(turns_at(game->start()))[0]);
  const Decision again = agent->decide(turns_at(game->start()))[0];
  std::vector<int> added = visits_by_action(again);
  std::ranges::transform(added, before, added.begin(), std::minus());
  CHECK(added[again.action] == 6);
  std::ranges::sort(added);
  CHECK(added == std::vector{0, 0, 0, 2, 2, 6, 6});
  CHECK(again.cost.network_calls == 16);
}

}  // namespace
}  // namespace mctsnet
