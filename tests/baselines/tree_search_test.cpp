#include "baselines/tree_search.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>
#include <utility>
#include <vector>

#include "games/tablebase.h"
#include "tests/support/catch.h"
#include "tests/support/classic_search.h"
#include "tests/support/failure.h"

namespace mctsnet {
namespace {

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
    sights_.push_back({.at_root = node.depth == 0, .visits = node.visits, .range = range});
    for (int index = 0; index < node.edge_count; ++index) {
      const EdgeId edge = node.first_edge + index;
      sights_.back().priors.push_back(statistics.prior(edge));
      scores[index] = -((statistics.forest().edge_visits(edge) * node.edge_count) + index);
    }
  }

 private:
  std::vector<Sight>& sights_;
};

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
  const GamePtr game = bandit({0, 0});
  const auto simulations_in = [&](double seconds) {
    return decide(make_uct(game, planted(game), {{.budget = {5, seconds}}}), game->start())
        .cost.simulations;
  };
  CHECK(simulations_in(0) == 0);
  CHECK(simulations_in(1e9) == Budget::kMaxSimulations);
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
  SearchGraph graph(*game);
  SearchStatistics statistics(graph);
  graph.plant(turns_at(game->start()));
  const NodeId root = graph.forest().roots().front();
  statistics.grow();
  ValueRange range;
  for (int simulation = 0; simulation <= Budget::kMaxSimulations; ++simulation)
    statistics.back_up(graph.forest().path(0), zero_sum(0, 0.1F), range);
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
