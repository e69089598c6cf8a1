#include <algorithm>

#include <nlohmann/json.hpp>

#include "bench/suites.h"
#include "core/interrupt.h"
#include "data/sampling.h"
#include "nets/device.h"
#include "train/stage_runner.h"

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

std::function<void()> Workbench::step(const SearchStageSettings& settings, int step_shards,
                                      const Examples& examples, ThreadPool& pool) const {
  const std::shared_ptr<Stage> own = make_search_stage({game}, model.search(), objective,
                                                       model.search()->simulation_policy, settings);
  const auto runner = std::make_shared<StageRunner>(*own, model.weights(), step_shards, pool);
  return [own, runner, weights = model.weights(), &examples, seed = seed] {
    unfreeze(*own, weights);  // Steps that freeze other parts take turns with this one.
    runner->train(examples, 1, 1, seed, /*is_logged=*/false);
  };
}

Examples Workbench::examples() const {
  constexpr int kCount = 1000;
  const GameSpec& spec = game->spec();
  Examples examples(game);
  for (const Line& line : PositionSampler(*game, Split::kTrain, seed)
                              .for_exam(kCount, 0, spec.landmarks.last_test_ply)) {
    Label label = label_of(game->legal_actions(line.state)[0], {}, spec);
    label.exact = spec.has_solver;
    examples.add(line, label);
  }
  if (examples.size() == 0) throw InputError("game: {} is too small", spec.identity());
  return examples;
}

}  // namespace mctsnet::detail
