#include <algorithm>

#include "bench/suites.h"
#include "core/interrupt.h"
#include "data/sampling.h"
#include "nets/device.h"

namespace mctsnet::detail {

double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

std::vector<double> Workbench::time(const std::vector<std::function<void()>>& works) const {
  std::vector<std::vector<double>> timings(works.size());
  for (int repeat = 0; repeat <= repeats; ++repeat) {
    for (std::size_t index = 0; index < works.size(); ++index) {
      stop_if_interrupted();
      const Stopwatch watch;
      works[index]();
      wait_for_device();
      if (repeat > 0) timings[index].push_back(watch.seconds());
    }
  }
  std::vector<double> medians(works.size());
  std::ranges::transform(timings, medians.begin(), median_of);
  return medians;
}

Examples Workbench::examples() const {
  constexpr int kCount = 1000;
  const GameSpec& spec = game->spec();
  Examples examples(game);
  for (const Line& line : PositionSampler(*game, Split::kTrain, seed)
                              .for_exam(kCount, 0, spec.landmarks.last_test_ply)) {
    examples.add(line, label_of(game->legal_actions(line.state)[0], {}, spec));
  }
  if (examples.size() == 0) throw InputError("game: {} is too small", spec.identity());
  return examples;
}

}  // namespace mctsnet::detail
