// Does training learn to search? A game in which nothing else can tell the moves apart.

#include <nlohmann/json.hpp>

#include "data/teacher.h"
#include "games/sham.h"
#include "mctsnet/agent.h"
#include "tests/support/learned_search.h"
#include "tests/support/torch_catch.h"
#include "train/search_stage.h"
#include "train/stage_runner.h"

namespace mctsnet {
namespace {

/// Chance hides a prize behind one of three doors, and the first player opens one. The encoding
/// shows nothing before that, and then only whether the prize was there; the second player's one
/// move ends the game.
struct HiddenPrize {
  static constexpr int kDoors = 3;

  struct Position {
    std::int8_t ply = 0;
    std::int8_t prize = 0;
    std::int8_t found = 0;
  };

  static GameSpec spec() {
    return {.name = "hidden_prize",
            .actions = kDoors,
            .planes = 2,
            .height = 1,
            .width = 1,
            .max_plies = 3,
            .win_draw_loss = true};
  }
  static Position start() { return {}; }
  static bool is_over(Position position) { return position.ply == 3; }
  static int mover(Position position) { return position.ply == 0 ? kChance : position.ply - 1; }
  static void list_actions(Position position, ActionList& actions) {
    for (int door = 0; door < (position.ply < 2 ? kDoors : 1); ++door) actions.push_back(door);
  }
  static double chance_probability(Position /*position*/, Action /*door*/) { return 1.0 / kDoors; }
  static PlayerValues play(Position& position, Action door) {
    if (position.ply == 0) position.prize = static_cast<std::int8_t>(door);
    if (position.ply == 1) position.found = door == position.prize ? 1 : 0;
    return ++position.ply == 3 ? zero_sum(0, position.found == 1 ? 1 : -1) : PlayerValues{};
  }
  static void encode(Position position, std::span<float> planes) {
    if (position.ply == 2) planes[position.found] = 1;
  }
  static std::uint64_t key(Position position) {
    return (position.ply * 16) + (position.prize * 2) + position.found;
  }
  static std::string action_text(Position /*position*/, Action door) {
    return std::to_string(door);
  }
  static std::string draw(Position /*position*/) { return "? ? ?\n"; }
};

Examples prize_examples(const GamePtr& game, ThreadPool& pool) {
  const std::vector lines{parse_line(*game, "0"), parse_line(*game, "1"), parse_line(*game, "2")};
  const std::vector<Label> labels = Teacher(game, {}).label(lines, pool);
  Examples examples(game);
  for (std::size_t index = 0; index < lines.size(); ++index) {
    examples.add(lines[index], labels[index]);
  }
  return examples;
}

struct PrizeRun {
  PrizeRun(bool sham, const Overrides& overrides, int simulations, int steps = 150)
      : planning_model(sham ? make_sham(game) : game),
        model(fresh_model(*game, tiny_config(overrides))) {
    const Config trainer = tiny_config(overrides)["trainer"];
    const auto stage = make_search_stage(
        {planning_model}, model.search(),
        {Losses::make(trainer["loss"], game->spec()), Estimators::make(trainer["estimator"])},
        model.search()->simulation_policy,
        {.stage = {.batch = 32, .learning_rate = {.start = 0.01}},
         .simulations = Schedule::constant(simulations)});
    ThreadPool pool(1);
    const Examples examples = prize_examples(game, pool);
    StageRunner runner(*stage, model.weights(), 1, pool);
    for (int step = 1; step <= steps; ++step) runner.train(examples, step, steps, 0);
  }

  /// Over 600 games.
  double prizes_found(int simulations) const {
    Turns turns;
    for (int turn = 0; turn < 600; ++turn) {
      turns.add(state_after(*game, std::to_string(turn % 3)), turn, turn);
    }
    const std::vector<Decision> decisions =
        make_mctsnet_agent(planning_model, model.search(), {.budget = {simulations}})
            ->decide(turns);
    int found = 0;
    for (int turn = 0; turn < turns.size(); ++turn) found += decisions[turn].action == turn % 3;
    return found / 600.0;
  }

  GamePtr game = make_game(HiddenPrize());
  GamePtr planning_model;
  Model model;
};

TEST_CASE("training learns what only search can see and the sham model does not", "[slow]") {
  // The paper's readout sees only the root, so there the backup must learn to note the door.
  const Overrides variant =
      GENERATE(Overrides{}, Overrides{"agent=mctsnet_gated", "~recipe", "agent.embedding.size=16"});
  const PrizeRun real(false, variant, 6, 300);
  CHECK(real.prizes_found(6) > 0.95);
  CHECK(real.prizes_found(0) == Approx(1.0 / 3));
  CHECK(PrizeRun(true, variant, 6, 300).prizes_found(6) < 0.42);  // 1/3, and four standard errors.
}

TEST_CASE("REINFORCE teaches the simulation policy not to open a door twice", "[slow]") {
  // Two different doors settle the game, while a repeat leaves a guess.
  const std::string last_only = "trainer.estimator.anytime=false";
  // With a tally, even an untaught policy shuns a door that has lost.
  const std::string no_tally = "agent.embedding.with_tally=false";
  const PrizeRun taught(false, {last_only, no_tally, "trainer.estimator.weight=1"}, 2);
  const PrizeRun untaught(
      false, {last_only, no_tally, "trainer.estimator.weight=0", "trainer.estimator.entropy=0"}, 2);
  CHECK(taught.prizes_found(2) > 0.98);
  CHECK(untaught.prizes_found(2) < 0.96);
}

}  // namespace
}  // namespace mctsnet
