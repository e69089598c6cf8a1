// The descent for puzzles and its trace, against sums that are worked out from nothing.

#include "mctsnet/frontier.h"

#include <set>

#include "mctsnet/agent.h"
#include "mctsnet/frontier_trace.h"
#include "mctsnet/packed_network.h"
#include "tests/support/configured_games.h"
#include "tests/support/learned_search.h"
#include "tests/support/torch_catch.h"

namespace mctsnet {
namespace {

GamePtr small_sokoban(int boxes = 3) {
  return configured_game("sokoban", fmt::format("{{size: 8, boxes: {}}}", boxes));
}

Turns first_levels(const Game& game, int count) {
  Turns turns;
  for (int level = 0; level < count; ++level) turns.add(game.level(level), 0, level);
  return turns;
}

Model frontier_model(const Game& game, Overrides parts = {}) {
  parts.insert(parts.begin(), "agent=mctsnet_frontier");
  return randomised_model(game, tiny_config(parts));
}

/// Of each untried move that leads to a new and open position.
std::map<EdgeId, double> open_sums(LearnedSearch& search, NodeId root) {
  const Forest& forest = search.forest();
  const Game& game = forest.model();
  const std::vector<NodeId> nodes = forest.nodes_under(root);
  std::set<std::uint64_t> keys;
  for (const NodeId node : nodes) REQUIRE(keys.insert(game.key(forest.state(node))).second);
  std::map<NodeId, double> above{{root, 0}};
  std::map<EdgeId, double> sums;
  for (const NodeId node : nodes) {
    const std::vector<float> scores = search.scores(std::array{node});
    for (EdgeId edge = forest.node(node).first_edge; edge < forest.node(node).end_edge(); ++edge) {
      const double sum = above.at(node) + scores[forest.edge(edge).action];
      const State next = after(game, forest.state(node), forest.edge(edge).action);
      if (forest.edge(edge).child != kNone) {
        above[forest.edge(edge).child] = sum;
      } else if (!game.is_over(next) && !keys.contains(game.key(next))) {
        sums[edge] = sum;
      }
    }
  }
  return sums;
}

TEST_CASE("a frontier's simulation takes the open move with the greatest sum in a kept tree too") {
  const bool is_packed = GENERATE(false, true);
  const GamePtr game = small_sokoban();
  const Model model = frontier_model(*game);
  const auto packed = is_packed ? model.pack(game->spec(), true).search : nullptr;
  const auto search = make_search(*model.search(), *game, {.reuse_subtree = true}, packed.get());
  const Forest& forest = search->forest();
  detail::Frontier frontier(*search);
  Turns turns = first_levels(*game, 2);
  for (int move = 0; move < 2; ++move) {
    frontier.plant(turns);
    REQUIRE(forest.size() == 2 + (move * 50));
    for (int simulation = 0; simulation < 25; ++simulation) {
      const std::array sums{open_sums(*search, forest.roots()[0]),
                            open_sums(*search, forest.roots()[1])};
      frontier.simulate();
      for (const int tree : {0, 1}) {
        CHECK(sums[tree].at(forest.path(tree).steps.back().edge) ==
              Approx(std::ranges::max(std::views::values(sums[tree]))).margin(1e-4));
      }
    }
    turns = {};
    for (const int tree : {0, 1})
      turns.add(forest.state(forest.edge(forest.path(tree).steps.front().edge).child), 0, tree);
  }
}

TEST_CASE("a traced frontier has the sums that the search had at that moment") {
  const Overrides parts = GENERATE(Overrides{}, Overrides{"agent.embedding.with_tally=true"},
                                   Overrides{"agent/backup=sibling_gru"});
  const bool is_packed = GENERATE(false, true);
  const GamePtr game = small_sokoban();
  const Model model = frontier_model(*game, parts);
  model.search()->to(torch::kFloat);
  const TraceSettings settings{
      .simulations = 30, .packed = is_packed ? model.pack(game->spec(), true).search : nullptr};
  const Turns turns = first_levels(*game, 2);
  const FrontierTrace trace =
      trace_frontiers(*model.search(), *game, turns.positions, settings, 3, 7);
  REQUIRE(trace.frontiers.size() == 8);

  const auto search = make_search(*model.search(), *game, {}, settings.packed.get());
  detail::Frontier frontier(*search);
  frontier.plant(turns);
  for (int done = 0, row = 0; done < 25; ++done, frontier.simulate()) {
    for (int tree = 0; done % 7 == 3 && tree < 2; ++tree, ++row) {
      const std::map<EdgeId, double> sums = open_sums(*search, search->roots()[tree]);
      REQUIRE(trace.frontiers[row].size() == sums.size());
      CHECK((trace.sums[row] > kLogOfZero / 2).sum().item<int>() == std::ssize(sums));
      for (int place = 0; const Step step : trace.frontiers[row])
        CHECK(trace.sums[row][place++].item<double>() == Approx(sums.at(step.edge)).margin(1e-3));
    }
  }
}

TEST_CASE("the gradient of a frontier's sums is their slope in each part") {
  const std::string part = GENERATE("embedding", "backup", "simulation_policy");
  const GamePtr game = small_sokoban();
  const Model model = frontier_model(*game);
  const auto entropy = [&] {
    const Tensor log_shares =
        trace_frontiers(*model.search(), *game, first_levels(*game, 2).positions, {20}, 1, 6)
            .sums.log_softmax(1);
    return -(log_shares.exp() * log_shares).sum();
  };
  const NamedTensors gradients = gradients_of(entropy(), model);
  const double before = entropy().item<double>();
  double slope = 0;
  for (const auto& [name, weight] : model.weights()) {
    if (part_of(name) != part) continue;
    slope += gradients.at(name).square().sum().item<double>();
    weight.detach().add_(gradients.at(name), 1e-8);
  }
  REQUIRE(slope > 1e-4);
  CHECK((entropy().item<double>() - before) / 1e-8 == Approx(slope).epsilon(1e-2));
}

TEST_CASE("on a clock a frontier search finds its solution at the first move and then walks it") {
  const GamePtr game = small_sokoban(1);
  const Model model = frontier_model(*game);
  const auto agent = make_mctsnet_agent(game, model.pack(game->spec(), true).search,
                                        {.budget = {.clock = Clock{.calls = 2000}}});
  for (int level = 0; level < 5; ++level) {
    State state = game->level(level);
    for (int move = 0; !game->is_over(state); ++move) {
      Turns turns;
      turns.add(state, 0, level);
      const Decision decision = agent->decide(turns).front();
      REQUIRE(decision.is_proven);
      CHECK((decision.cost.network_calls > 0) == (move == 0));
      game->play(state, decision.action);
    }
    CHECK(game->is_solved(state));
  }
}

TEST_CASE("a frontier search stops once it has seen all of a dead level") {
  const GamePtr game = small_sokoban(1);
  const Model model = frontier_model(*game);
  Turns turns;
  turns.add(state_after(*game, "[5#|#$@.#|#3-#|5#]"), 0, 0);
  const auto agent = make_mctsnet_agent(game, model.search(), {.budget = {.simulations = 100}});
  CHECK(agent->decide(turns).front().cost.network_calls == 5);
}

}  // namespace
}  // namespace mctsnet
