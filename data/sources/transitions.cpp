#include <unordered_set>

#include "core/interrupt.h"
#include "data/sources.h"
#include "eval/openings.h"

namespace mctsnet::detail {

Examples from_random_transitions(const SplitOrder& order) {
  constexpr int kFruitlessGamesToGiveUp = 2'000;
  const Game& game = *order.game;
  const int wanted = order.settings.size_of(order.split);
  Rng rng(derive_seed(order.settings.seed, split_name(order.split)));
  std::unordered_set<std::uint64_t> seen;
  Examples examples(order.game);
  Progress progress("playing", wanted);
  for (int fruitless = 0; examples.size() < wanted && fruitless < kFruitlessGamesToGiveUp;
       ++fruitless) {
    stop_if_interrupted();
    for (Line line = first_line(game, rng);
         !game.is_over(line.state) && examples.size() < wanted;) {
      const Line before = line;
      const Action action = random_action(game, line.state, rng);
      const PlayerValues rewards = line.play(game, action);
      // Running out of steps is no fact about the board.
      if (game.is_out_of_steps(line.state) || split_of(game, before.state) != order.split ||
          !seen.insert(mix_bits(game.key(before.state)) + action).second) {
        continue;
      }
      examples.add(before, label_of(action, rewards, game.spec()));
      progress.advance();
      fruitless = 0;
    }
  }
  return examples;
}

}  // namespace mctsnet::detail
