#include "games/world_model.h"

#include "games/enumeration.h"
#include "tests/support/catch.h"
#include "tests/support/failure.h"
#include "tests/support/positions.h"

namespace mctsnet {
namespace {

/// Nothing ever changes, every move stays legal, and the mover is paid for each.
class EndlessModel final : public WorldModel {
 public:
  std::vector<Transition> predict(std::span<const Scene> scenes,
                                  std::span<const Action> /*actions*/) const override {
    std::vector<Transition> transitions;
    for (Scene scene : scenes) {
      ++asked;
      std::ranges::fill(scene.legal, 1);
      transitions.push_back({scene, zero_sum(scene.mover, 1)});
    }
    return transitions;
  }

  mutable int asked = 0;
};

TEST_CASE("an imagined game starts from the real position and ends even if its model never does") {
  const GamePtr real = tictactoe_game();
  const auto model = std::make_shared<EndlessModel>();
  const PlanningModel imagined = imagine(real, model);
  const Game& game = *imagined.game;
  const State position = state_after(*real, "408");
  const State seen = imagined.perceive(position);
  CHECK(game.mover(seen) == 1);
  CHECK(scene_of(game, seen).planes == scene_of(*real, position).planes);
  CHECK(game.legal_actions(seen).size() == 6);
  CHECK(game.legal_actions(after(game, seen, 1)).size() == 9);

  Rng rng(0);
  for (int round = 0; round < 100; ++round) REQUIRE(game.rollout(seen, rng)[1] == 9);
  CHECK(model->asked == 6 + 9);  // Each move of the two scenes, once.
}

TEST_CASE("a small game is enumerated and a large one refused") {
  const GamePtr game = tictactoe_game();
  const std::vector<Line> lines = enumerate_positions(*game);
  CHECK(lines.size() == 5478);
  CHECK(std::ranges::is_sorted(lines, {}, &Line::ply));
  CHECK((state_after(*game, line_text(*game, lines.back())) == lines.back().state));
  CHECK_THAT(failure_of([] { enumerate_positions(*connect4_game()); }), contains("too many"));
}

}  // namespace
}  // namespace mctsnet
