#include <algorithm>
#include <cmath>

#include "data/sources.h"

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
    if (!is_exact) {
      examples.add(lines, teacher.label(lines, order.pool, &progress));
      continue;
    }
    Progress of_round("solving candidates", std::ssize(lines));
    const std::vector<Label> labels = teacher.label(lines, order.pool, &of_round);
    for (std::size_t index = 0; index < lines.size() && examples.size() < wanted; ++index) {
      if (!allows_error(*order.game, lines[index].state, labels[index])) continue;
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

}  // namespace mctsnet::detail
