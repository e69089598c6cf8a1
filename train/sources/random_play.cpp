#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "core/interrupt.h"
#include "eval/openings.h"
#include "train/sources.h"

namespace mctsnet::detail {
namespace {

/// Bounds the unlabelled lines in memory. Changing it changes the examples.
constexpr int kPositionsPerRound = 16'384;

Examples training_set(const SplitOrder& order) {
  const DataSettings& settings = order.settings;
  const Teacher teacher(order.game, settings.teacher());
  PositionSampler sampler(*order.game, Split::kTrain, settings.seed);
  Examples examples(order.game);
  const auto wanted = static_cast<int>(std::lround(settings.train * (1 - settings.played_share)));
  for (Progress progress("labelling", wanted); examples.size() < wanted;) {
    const std::vector<Line> lines =
        sampler.for_training(std::min(kPositionsPerRound, wanted - examples.size()),
                             {.detours = settings.detours,
                              .opening_share = settings.opening_share,
                              .opening_plies = settings.exact_from_ply});
    if (lines.empty()) break;
    examples.add(lines, teacher.label(lines, order.pool, &progress));
  }
  if (settings.played_share > 0) add_teachers_games(order, settings.train, examples);
  return examples;
}

/// Where there is no solver, a search labels it, and every position is kept.
Examples exam_set(const SplitOrder& order) {
  const DataSettings& settings = order.settings;
  const bool is_exact = order.game->spec().has_solver;
  const int least_round = is_exact ? 64 : 1;
  const int wanted = settings.size_of(order.split);
  TeacherSettings teaching = settings.teacher();
  if (is_exact) teaching.exact_from_ply = 0;
  const Teacher teacher(order.game, teaching);
  PositionSampler sampler(*order.game, order.split, settings.seed);
  Examples examples(order.game);
  Progress progress(fmt::format("labelling {} positions", split_name(order.split)), wanted);
  while (examples.size() < wanted) {
    const std::vector<Line> lines =
        sampler.for_exam(std::clamp(wanted - examples.size(), least_round, 1024),
                         settings.first_exam_ply, settings.last_exam_ply);
    if (lines.empty()) break;
    const std::vector<Label> labels = teacher.label(lines, order.pool);
    for (std::size_t index = 0; index < lines.size() && examples.size() < wanted; ++index) {
      if (is_exact && !allows_error(*order.game, lines[index].state, labels[index])) continue;
      examples.add(lines[index], labels[index]);
      progress.advance();
    }
  }
  return examples;
}

}  // namespace

Examples from_random_play(const SplitOrder& order) {
  return order.split == Split::kTrain ? training_set(order) : exam_set(order);
}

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
      const bool is_out_of_steps =
          game.spec().is_puzzle && game.is_over(line.state) && !game.is_solved(line.state);
      if (is_out_of_steps || split_of(game, before.state) != order.split ||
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
