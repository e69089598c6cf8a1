#include "baselines/tree_search.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <memory>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "baselines/evaluators.h"
#include "baselines/puct.h"
#include "baselines/uct.h"
#include "games/tablebase.h"
#include "tests/support/catch.h"
#include "tests/support/failure.h"
#include "tests/support/planted_evaluator.h"
#include "tests/support/positions.h"
#include "tests/support/probe_games.h"

namespace mctsnet {
namespace {

using Floats = std::vector<float>;

/// One move, which ends the game with its reward.
GamePtr bandit(const Floats& rewards, float max_return = 1) {
  ScriptedRules::Step step;
  for (const float reward : rewards) {
    step.moves.push_back(
        {.action = static_cast<Action>(step.moves.size()), .rewards = zero_sum(0, reward)});
  }
  const int actions = static_cast<int>(rewards.size());
  return make_game(
      ScriptedRules({.name = "bandit", .actions = actions, .max_return = max_return}, {step}));
}

TreeSearchSettings with_budget(int simulations, TreeSearchSettings settings = {}) {
  settings.budget.simulations = simulations;
  return settings;
}

Decision decide(const std::unique_ptr<Agent>& agent, StateView state) {
  return agent->decide(turns_at(state))[0];
}

std::vector<int> visits_of(const Decision& decision) {
  std::vector<int> visits;
  visits.reserve(decision.policy.size());
  for (const float share : decision.policy) {
    visits.push_back(static_cast<int>(std::lround(share * decision.cost.simulations)));
  }
  return visits;
}

/// The root move of each simulation, found by searching with every budget in turn.
std::string order_of(const Game& game, int simulations,
                     const std::function<std::unique_ptr<Agent>(int)>& agent_with) {
  std::string order;
  std::vector<int> before(game.spec().actions);
  for (int budget = 1; budget <= simulations; ++budget) {
    const std::vector<int> now = visits_of(decide(agent_with(budget), game.start()));
    order += std::to_string(std::ranges::mismatch(before, now).in1 - before.begin());
    before = now;
  }
  return order;
}

/// With priors of 0.7 and 0.3, and c = 1.
std::string puct_order(const GamePtr& game, int simulations, PuctSettings settings,
                       float root_value = 0) {
  settings.exploration = 1;
  const EvaluatorPtr network = planted(game, {{0.7F, 0.3F}, zero_sum(0, root_value)});
  return order_of(*game, simulations, [&](int budget) {
    settings.search.budget.simulations = budget;
    return make_puct(game, network, settings);
  });
}

double share_of(Action action, const std::vector<Decision>& decisions) {
  return static_cast<double>(std::ranges::count(decisions, action, &Decision::action)) /
         decisions.size();
}

enum class Kind { kUct, kPuct };

Kind either_kind() { return GENERATE(Kind::kUct, Kind::kPuct); }

std::unique_ptr<Agent> make_search(Kind kind, const GamePtr& game, const EvaluatorPtr& evaluator,
                                   const TreeSearchSettings& search, double exploration = 1.5) {
  if (kind == Kind::kUct) return make_uct(game, evaluator, {search, exploration});
  return make_puct(game, evaluator, {search, exploration});
}

/// What a selection rule was shown at one node.
struct Sight {
  bool at_root = false;
  int visits = 0;
  Floats priors;
  ValueRange range;
};

/// Takes the least visited edge, the first of equals, and notes what it sees.
class Spy final : public SelectionRule {
 public:
  explicit Spy(std::vector<Sight>& sights) : sights_(sights) {}

  bool uses_priors() const override { return true; }

  void score(const SearchStatistics& statistics, NodeId id, const ValueRange& range,
             std::span<float> scores) const override {
    const Node& node = statistics.forest().node(id);
    sights_.push_back({.at_root = node.parent == kNone, .visits = node.visits, .range = range});
    for (int index = 0; index < node.edge_count; ++index) {
      const EdgeId edge = node.first_edge + index;
      sights_.back().priors.push_back(statistics.prior(edge));
      scores[index] = -((statistics.forest().edge_visits(edge) * node.edge_count) + index);
    }
  }

 private:
  std::vector<Sight>& sights_;
};

TEST_CASE("PUCT visits moves in the order worked out by hand") {
  // N           1     2     3     4     5     6     7     8
  // Q = 0     .700  .495  .404  .467  .522  .572  .617  .660
  // Q = 0.5   .300  .424  .520  .800  .724  .684  .659  .641
  CHECK(puct_order(bandit({0, 0.5}), 8, {.first_play = FirstPlay::kZero}) == "00111110");
}

TEST_CASE("UCT visits moves in the order worked out by hand") {
  // N            3      4      5      6      7      8      9
  // Q = 0.5   1.548  1.333  1.232  1.273  1.197  1.145  1.105
  // Q = 0     1.048  1.177  1.269   .947   .986  1.020  1.048
  const GamePtr game = bandit({0.5, 0});
  const EvaluatorPtr network = planted(game, {{0, 1}});  // UCT must pay these priors no heed.
  const auto uct = [&](int budget) { return make_uct(game, network, {with_budget(budget), 1}); };
  CHECK(decide(uct(0), game->start()).policy == Floats{0.5, 0.5});
  CHECK(visits_of(decide(uct(2), game->start())) == std::vector{1, 1});
  CHECK(order_of(*game, 9, uct).substr(2) == "0010000");
}

TEST_CASE("the first-play value decides when PUCT tries a new move") {
  // The first move scores 0.5 + 0.7 / sqrt(N), and the other first play + 0.3 * sqrt(N).
  const GamePtr game = bandit({0.5, 0.5});
  CHECK(puct_order(game, 3, {.first_play = FirstPlay::kParentValue}, 0.5) == "001");
  CHECK(puct_order(game, 7, {.first_play = FirstPlay::kZero}, 0.5) == "0000001");
  CHECK(puct_order(game, 2, {.first_play_offset = 0.25}, 0.5) == "01");
  CHECK(puct_order(game, 3, {.first_play = FirstPlay::kZero, .first_play_offset = 0.5}) == "001");
}

TEST_CASE("scaled values make PUCT search any returns as it does 0 and 1") {
  const GamePtr large = bandit({40, 90}, 100);
  const std::string unit = puct_order(bandit({0, 1}), 40, {.first_play = FirstPlay::kZero});
  CHECK(puct_order(large, 40, {.scale_values = true}) == unit);
  CHECK(puct_order(large, 40, {.first_play = FirstPlay::kZero}) == std::string(40, '0'));
}

TEST_CASE("a leaf's planted values are backed up with the rewards on the way") {
  const GamePtr game = mid_game_reward_game();
  const EvaluatorPtr network = planted(game, {{1, 0}, zero_sum(0, 0.125)});
  const auto value = [&](const char* moves, int simulations) {
    return decide(make_puct(game, network, {with_budget(simulations), 100}),
                  state_after(*game, moves))
        .value_for_mover.value();
  };
  CHECK(value("", 0) == 0.125F);
  CHECK(value("", 1) == Approx((0.125 + 0.625) / 2));
  CHECK(value("", 3) == Approx((0.125 + 0.625 + 0.625 + 0.75) / 4));
  CHECK(value("0", 2) == Approx((-0.125 - 0.125 - 0.25) / 3));
}

TEST_CASE("PUCT follows the prior from the very first visit") {
  const GamePtr game = tictactoe_game();
  const State state = state_after(*game, "014253");  // Cells 6, 7 and 8 are edges 0, 1 and 2.
  const Floats prior{0, 0, 0, 0, 0, 0, 0.125, 0.625, 0.25};
  const auto search = [&](int budget) {
    return make_puct(game, planted(game, {prior}), {with_budget(budget)})
        ->decide(turns_at(state, 20));
  };
  CHECK(search(0)[0].policy == prior);
  CHECK(share_of(7, search(0)) == 1);
  CHECK(share_of(7, search(1)) == 1);
}

TEST_CASE("the smallest budgets give a legal move and break ties evenly") {
  const GamePtr game = tictactoe_game();
  const Kind kind = either_kind();
  const int budget = GENERATE(0, 1, 2);
  const auto network = planted(game);
  const std::vector<Decision> decisions = make_search(kind, game, network, with_budget(budget))
                                              ->decide(turns_at(state_after(*game, "0148"), 1000));
  for (const Action cell : {2, 3, 5, 6, 7})
    CHECK(share_of(cell, decisions) == Approx(0.2).margin(0.05));
  for (const Action cell : {0, 1, 4, 8}) CHECK(share_of(cell, decisions) == 0);

  const Decision& first = decisions[0];
  CHECK(std::accumulate(first.policy.begin(), first.policy.end(), 0.0) == Approx(1));
  CHECK(first.value_for_mover == 0.0F);
  CHECK(first.cost.moves == 1);
  CHECK(first.cost.simulations == budget);
  CHECK(first.cost.network_calls == 1 + budget);
  CHECK(network->batches() == 1 + budget);
}

TEST_CASE("a time budget replaces the count of simulations") {
  const Stopwatch watch;
  CHECK_FALSE(Budget{.simulations = 5, .seconds = 0}.allows_more(0, watch, 1));
  CHECK(Budget{.simulations = 5, .seconds = 1e9}.allows_more(5, watch, 1));
  CHECK_FALSE(Budget{.seconds = 1e9}.allows_more(Budget::kMaxSimulations, watch, 1));
}

TEST_CASE("a search finds the exact move and value in every turn of the probe games") {
  const Kind kind = either_kind();
  const bool solver = GENERATE(false, true);
  for (const GamePtr& game : probe_games()) {
    Tablebase tablebase(game);
    const States turns = all_turns(*game);
    const auto agent =
        make_search(kind, game, make_rollout_evaluator(game),
                    with_budget(20'000, {.proves_outcomes = solver}), solver ? 4 : 1.5);
    for (int turn = 0; turn < turns.size(); ++turn) {
      CAPTURE(game->spec().name, game->draw(turns[turn]), kind, solver);
      const Solution exact = tablebase.solve(turns[turn]);
      const Decision decision = decide(agent, turns[turn]);
      CHECK(std::ranges::count(exact.best_moves(), decision.action) == 1);
      CHECK(decision.value_for_mover.value() ==
            Approx(exact.values[game->mover(turns[turn])]).margin(solver ? 0 : 0.04));
      CHECK(decision.cost.network_calls == 0);
    }
  }
}

TEST_CASE("a search scores a win on the last move as a win and a draw as a draw") {
  const GamePtr game = tictactoe_game();
  const auto agent = make_search(either_kind(), game, planted(game), with_budget(99));
  CHECK(decide(agent, state_after(*game, "01234576")).value_for_mover.value() == Approx(0.99));
  CHECK(decide(agent, state_after(*game, "01243576")).value_for_mover == 0.0F);
}

TEST_CASE("the solver proves tic-tac-toe endings whatever the network says") {
  const GamePtr game = tictactoe_game();
  Tablebase tablebase(game);
  const States all = all_turns(*game);
  Turns turns;
  for (int index = 0; index < all.size(); index += 13) {
    if (game->legal_actions(all[index]).size() <= 5) turns.add(all[index], index, index);
  }
  REQUIRE(turns.size() > 300);
  const std::vector<Decision> decisions =
      make_search(either_kind(), game, planted_by_key(game),
                  with_budget(1000, {.proves_outcomes = true}), 10)
          ->decide(turns);
  for (int turn = 0; turn < turns.size(); ++turn) {
    INFO(game->draw(turns.positions[turn]));
    const Solution exact = tablebase.solve(turns.positions[turn]);
    REQUIRE(decisions[turn].value_for_mover == exact.values[game->mover(turns.positions[turn])]);
    REQUIRE(std::ranges::count(exact.best_moves(), decisions[turn].action) == 1);
  }
}

TEST_CASE("a proof outweighs visits") {
  const auto search = [](const Floats& rewards, int budget, bool solver) {
    const GamePtr game = bandit(rewards);
    const PuctSettings settings{with_budget(budget, {.proves_outcomes = solver}), 100};
    return decide(make_puct(game, planted(game, {{0.76F, 0.24F, 0}}), settings), game->start());
  };
  // The fourth simulation is the first to take move 1.
  CHECK(search({0, 1, 0}, 4, false).action == 0);
  CHECK(search({0, 1, 0}, 4, true).action == 1);
  CHECK(search({0, 1, 0}, 4, true).policy == Floats{0, 1, 0});

  CHECK(search({-1, 0, 0}, 1, false).action == 0);
  CHECK(search({-1, 0, 0}, 1, true).action == 1);
  CHECK(search({-1, -1, 0}, 2, true).policy == Floats{0, 0, 1});
  CHECK(search({-1, -1, -1}, 10, true).value_for_mover == -1.0F);
}

TEST_CASE("each move rule picks its own move") {
  const GamePtr game = bandit({0, 0.375, 0.5, 0.75});
  const EvaluatorPtr network = planted(game, {{0.62F, 0.33F, 0.05F, 0}});
  const auto search = [&](TreeSearchSettings settings) {
    return decide(make_puct(game, network, {with_budget(20, settings), 1000}), game->start());
  };
  REQUIRE(visits_of(search({})) == std::vector{13, 6, 1, 0});
  CHECK(search({.move_rule = MoveRule::kVisits}).action == 0);
  CHECK(search({.move_rule = MoveRule::kMean}).action == 2);
  // 0 - 0.139, 0.375 - 0.204 and 0.5 - 0.5; but nothing is taken from a proven value.
  CHECK(search({.move_rule = MoveRule::kLowerBound}).action == 1);
  CHECK(search({.move_rule = MoveRule::kLowerBound, .proves_outcomes = true}).action == 2);
}

TEST_CASE("the minimax rule plays the best of the three most visited moves") {
  const auto search = [](const Floats& rewards) {
    const GamePtr game = bandit(rewards);
    const EvaluatorPtr network = planted(game, {{0.1F, 0.2F, 0.3F, 0.4F}});
    const PuctSettings settings{with_budget(40, {.move_rule = MoveRule::kMinimax}), 1000};
    return decide(make_puct(game, network, settings), game->start());
  };
  CHECK(search({1, 0.5, 0.25, 0}).action == 1);
  CHECK(search({1, 0.5, 0.5, 0}).action == 2);

  // Five simulations see nothing of the fork that follows any move but 1, 3, 5 or 7.
  const GamePtr game = tictactoe_game();
  const EvaluatorPtr network = planted(game, {{0, 0.2F, 0.5F, 0, 0, 0, 0.3F, 0, 0}});
  const PuctSettings settings{with_budget(5, {.move_rule = MoveRule::kMinimax})};
  const Decision decision = decide(make_puct(game, network, settings), state_after(*game, "048"));
  CHECK(decision.action == 1);
  CHECK(decision.cost.nodes > 0);
  CHECK(decision.cost.network_calls > 0);
  CHECK_THAT(failure_of([&] { make_puct(three_player_game(), network, settings); }),
             contains("3 players"));
}

TEST_CASE("a decision lists every root move with its visits and its mean") {
  const GamePtr game = bandit({0.25, -0.5, 1});
  const EvaluatorPtr network = planted(game, {{0.75, 0.25, 0}});
  const Decision decision = decide(make_puct(game, network, {with_budget(8), 1000}), game->start());
  REQUIRE(decision.root_moves.size() == 3);
  CHECK((decision.root_moves[0].visits == 6 && decision.root_moves[0].value_for_mover == 0.25F));
  CHECK((decision.root_moves[1].visits == 2 && decision.root_moves[1].value_for_mover == -0.5F));
  CHECK((decision.root_moves[2].visits == 0 && !decision.root_moves[2].value_for_mover));

  const GamePtr board = tictactoe_game();
  const std::vector<RootMove> root =
      decide(make_uct(board, planted(board), {with_budget(50)}), state_after(*board, "0314627"))
          .root_moves;
  REQUIRE(root.size() == 2);
  CHECK((root[0].action == 5 && root[0].value_for_mover == 1.0F));
  CHECK(root[0].visits + root[1].visits == 50);
}

TEST_CASE("of moves with equal visits the better mean is played") {
  const GamePtr game = bandit({0, 0.5, 0.25});
  CHECK(share_of(
            1,
            make_uct(game, planted(game), {with_budget(3)})->decide(turns_at(game->start(), 20))) ==
        1);
}

TEST_CASE("temperature draws moves by their visits and never overflows") {
  const GamePtr game = bandit({0, 0, 0});
  const EvaluatorPtr network = planted(game, {{0.75, 0.25, 0}});
  const auto play = [&](double temperature, int budget, int games) {
    return make_puct(game, network, {with_budget(budget, {.temperature = temperature})})
        ->decide(turns_at(game->start(), games));
  };
  for (const double cold : {0.0, 1e-6, 0.01}) CHECK(share_of(0, play(cold, 10'000, 10)) == 1);
  CHECK(share_of(0, play(0.5, 40, 2000)) == Approx(0.9).margin(0.03));
  CHECK(share_of(0, play(1, 40, 2000)) == Approx(0.75).margin(0.04));
  const std::vector<Decision> hot = play(100, 40, 2000);
  CHECK(share_of(0, hot) == Approx(0.5).margin(0.05));
  CHECK(share_of(2, hot) == 0);
}

TEST_CASE("root noise is a Dirichlet draw over the legal moves and off by default") {
  constexpr int kGames = 4000;
  const GamePtr game = extra_turn_game();
  const Floats prior{0.75, 0, 0.25};
  const EvaluatorPtr network = planted(game, {prior});
  CHECK(decide(make_puct(game, network, {}), game->start()).policy == prior);

  double mean = 0;
  double variance = 0;
  const auto agent = make_puct(game, network, {{.noise_weight = 0.25, .noise_concentration = 0.3}});
  for (const Decision& decision : agent->decide(turns_at(game->start(), kGames))) {
    REQUIRE(decision.policy[1] == 0);
    const double noise = (decision.policy[0] - (0.75 * prior[0])) / 0.25;
    mean += noise / kGames;
    variance += (noise - 0.5) * (noise - 0.5) / kGames;
  }
  CHECK(mean == Approx(0.5).margin(0.025));
  CHECK(variance == Approx(1 / (4 * ((2 * 0.3) + 1))).margin(0.01));  // Of Beta(0.3, 0.3).
}

TEST_CASE("noise is at the root alone and at a reused root too") {
  const GamePtr game = tictactoe_game();
  std::vector<Sight> sights;
  const auto agent =
      make_tree_search(game, planted(game), std::make_unique<Spy>(sights),
                       with_budget(200, {.noise_weight = 0.25, .reuse_subtree = true}));
  for (const char* moves : {"", "40"}) {
    sights.clear();
    decide(agent, state_after(*game, moves));
    REQUIRE(sights.size() > 200);
    for (const Sight& sight : sights) {
      REQUIRE((std::ranges::min(sight.priors) < std::ranges::max(sight.priors)) == sight.at_root);
    }
  }
  CHECK(sights[0].visits > 1);
}

TEST_CASE("a reused subtree keeps its visits and its range of values") {
  const GamePtr game = mid_game_reward_game();
  const bool reuse = GENERATE(false, true);
  std::vector<Sight> sights;
  const auto network = planted(game);
  const auto agent = make_tree_search(game, network, std::make_unique<Spy>(sights),
                                      with_budget(20, {.reuse_subtree = reuse}));
  decide(agent, game->start());
  sights.clear();
  // Of 20 simulations 10 take move 0, and 5 of the 9 that go further take move 0 again.
  const Decision decision = decide(agent, state_after(*game, "00"));
  CHECK(sights[0].visits == (reuse ? 5 : 1));
  CHECK(decision.cost.network_calls == (reuse ? 0 : 1));
  CHECK(decision.cost.simulations == 20);
  CHECK(sights[0].range.scale(0.0625) ==
        (reuse ? 0.25F : 0.5F));  // Its moves are worth 0 and 0.25.
}

TEST_CASE("a decision depends on its position and seed and not on its batch mates") {
  const GamePtr game = connect4_game();
  const Kind kind = either_kind();
  const TreeSearchSettings settings =
      with_budget(60, {.temperature = 1, .noise_weight = 0.25, .proves_outcomes = true});
  const auto agent = make_search(kind, game, make_rollout_evaluator(game), settings);
  Turns turns;
  for (const char* moves : {"", "4453", "121212", "444444", "4453"}) {
    turns.add(state_after(*game, moves), turns.size(), turns.size());
  }
  const std::vector<Decision> together = agent->decide(turns);
  CHECK(together[1].policy != together[4].policy);
  for (int turn = 0; turn < turns.size(); ++turn) {
    const Decision alone = agent->decide(turns_at(turns.positions[turn], 1, turns.seeds[turn]))[0];
    CHECK(alone.action == together[turn].action);
    CHECK(alone.policy == together[turn].policy);
    CHECK(alone.value_for_mover == together[turn].value_for_mover);
  }
}

TEST_CASE("a mean stays exact over the largest budget") {
  const GamePtr game = bandit({0.1F});
  Forest forest(*game);
  SearchStatistics statistics(*game, forest);
  const NodeId root = forest.add_root(game->start());
  statistics.grow();
  ValueRange range;
  statistics.back_up(root, zero_sum(0, 0.1F), range);
  for (int simulation = 0; simulation < Budget::kMaxSimulations; ++simulation) {
    forest.count_visit(root);
    statistics.back_up(root, zero_sum(0, 0.1F), range);
  }
  CHECK(statistics.value(root, 0) == Approx(0.1));
}

TEST_CASE("a search stops at a network that has diverged") {
  const GamePtr game = bandit({0, 0});
  const Kind kind = either_kind();
  const float nan = std::nanf("");
  for (const auto& network :
       {planted(game, {{0.5, nan}}), planted(game, {.values = zero_sum(0, nan)})}) {
    const auto agent = make_search(kind, game, network, with_budget(5));
    CHECK_THAT(failure_of<RunError>([&] { decide(agent, game->start()); }),
               contains("not a finite number"));
  }
}

}  // namespace
}  // namespace mctsnet
