#include "baselines/repeats.h"

#include "games/catalog.h"
#include "tests/support/catch.h"
#include "tests/support/positions.h"

namespace mctsnet {
namespace {

constexpr Action kUp = 0;
constexpr Action kDown = 1;
constexpr Action kLeft = 2;
constexpr Action kRight = 3;

/// Goes right and left by turns. Of the other moves its policy prefers up, and its values down.
class Pacer final : public Agent {
  std::vector<Decision> choose(const Turns& turns) override {
    Decision decision{.action = moves_++ % 2 == 0 ? kRight : kLeft,
                      .policy = {0.2F, 0.1F, 0, 0},
                      .root_moves = {{kUp, 1, 0.1F}, {kDown, 1, 0.4F}, {kLeft}, {kRight}}};
    decision.policy[decision.action] = 0.7F;
    decision.root_moves[decision.action].value_for_mover = 0.5F;
    return {static_cast<std::size_t>(turns.size()), decision};
  }

  int moves_ = 0;
};

std::string walk(const RepeatSettings& settings, int moves, int second_game = 0) {
  const GamePtr game = Games::make(
      Config::from_yaml("{name: sokoban, size: 10, boxes: 4, max_steps: null, rewards: solved}"));
  State state = state_after(*game, "[8#|#6-#|#-@4-#|#6-#|#4-$.#|8#]");
  const std::unique_ptr<Agent> agent = avoid_repeats(game, std::make_unique<Pacer>(), settings);
  std::string path;
  for (int move = 0; move < moves; ++move) {
    Turns turns;
    turns.add(state, 0, move == 0 ? 0 : second_game);
    const Action action = agent->decide(turns).front().action;
    path += game->action_text(state, action);
    game->play(state, action);
  }
  return path;
}

TEST_CASE("a move back is given up once its penalty outweighs its lead") {
  // By policy, the lead is log(0.7 / 0.2) = 1.25.
  CHECK(walk({.penalty = 2}, 2) == "ru");
  CHECK(walk({.penalty = 1}, 4) == "rlru");
  // By value it is 0.1.
  CHECK(walk({.penalty = 0.2, .by_value = true}, 2) == "rd");
  CHECK(walk({.penalty = 0.07, .by_value = true}, 4) == "rlrd");
}

TEST_CASE("one game's positions are no repeats in another") {
  CHECK(walk({.penalty = 2}, 2, 1) == "rl");
}

}  // namespace
}  // namespace mctsnet
