// KataGo plays itself by drawing from its labels, so that one question gives an example and a move.

#include <cmath>
#include <unordered_set>

#include "data/katago.h"
#include "data/sources.h"

namespace mctsnet::detail {
namespace {

/// Changing it changes the examples.
constexpr int kGamesAtOnce = 256;

Action draw_move(const Game& game, StateView state, const Label& label, double detours, Rng& rng) {
  if (rng.uniform() < detours) return random_action(game, state, rng);
  const ActionList legal = game.legal_actions(state);
  std::vector<double> log_shares;
  for (const Action action : legal) log_shares.push_back(std::log(label.policy[action]));
  return legal[rng.sample_log(log_shares, 1)];
}

}  // namespace

Examples from_katago_games(const SplitOrder& order) {
  const Game& game = *order.game;
  const DataSettings& settings = order.settings;
  const int wanted = settings.size_of(order.split);
  // Each split has games of its own, since neighbours in a game are much alike.
  Rng rng(derive_seed(settings.seed, split_name(order.split)));
  // Few enough for a small set to reach the ends of its games. A held-out split keeps a tenth.
  const std::int64_t asked = std::int64_t{wanted} * (order.split == Split::kTrain ? 1 : 10);
  std::vector lines(std::clamp<std::int64_t>(asked / game.spec().max_plies, 1, kGamesAtOnce),
                    Line{.state = game.start()});
  std::unordered_set<std::uint64_t> seen;
  Examples examples(order.game);
  Progress progress(fmt::format("labelling {} positions", split_name(order.split)), wanted);
  for (int fruitless = 0; examples.size() < wanted && fruitless < 10 * game.spec().max_plies;
       ++fruitless) {
    const std::vector<Label> labels = settings.katago->label(lines, order.pool);
    for (auto label = labels.begin(); Line& line : lines) {
      if (examples.size() < wanted && split_of(game, line.state) == order.split &&
          seen.insert(canonical_key(game, line.state)).second) {
        examples.add(line, *label);
        progress.advance();
        fruitless = 0;
      }
      line.play(game, draw_move(game, line.state, *label++, settings.detours, rng));
      if (game.is_over(line.state)) line = {.state = game.start()};
    }
  }
  return examples;
}

}  // namespace mctsnet::detail
