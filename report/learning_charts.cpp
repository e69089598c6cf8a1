#include "report/learning_charts.h"

#include <map>
#include <numeric>
#include <set>

#include <fmt/format.h>

namespace mctsnet::detail {
namespace {

/// A value from each run, by its place on the x axis.
using SeedSamples = std::map<double, std::vector<double>>;

/// Runs that stopped early would bend the mean where they end, so they are drawn only for a group
/// that has nothing else.
std::vector<const StoredRun*> runs_to_draw(const RunGroup& group) {
  std::vector<const StoredRun*> runs = group.runs;
  std::erase_if(runs, [&](const StoredRun* run) {
    return run->validations.empty() || (!run->finished() && !group.rows.empty());
  });
  return runs;
}

std::string series_label(const std::string& label, const std::vector<const StoredRun*>& runs) {
  std::set<std::string> seeds;
  for (const StoredRun* run : runs) seeds.insert(text_of(run->settings, "seed"));
  const std::string count =
      fmt::format("{} seed{}{}{}", seeds.size(), seeds.size() == 1 ? "" : "s",
                  runs.front()->finished() ? "" : ", unfinished",
                  runs.front()->validates_on_training_data() ? ", on training data" : "");
  return label.empty() ? count : fmt::format("{} ({})", label, count);
}

/// Those of the run that got furthest. Each stage ends with a validation.
std::vector<ChartStage> stages_of(const std::vector<const StoredRun*>& runs) {
  const StoredRun* furthest =
      std::ranges::max(runs, {}, [](const StoredRun* run) { return run->validations.back().step; });
  std::vector<ChartStage> stages;
  for (const Validation& validation : furthest->validations) {
    if (stages.empty() || stages.back().name != validation.stage) {
      stages.push_back({.name = validation.stage});
    }
    stages.back().end = static_cast<double>(validation.step);
  }
  return stages;
}

/// Self-play keeps its last weights, and other training those with the least loss in its last
/// stage.
const Validation& kept_validation(const StoredRun& run) {
  if (text_of(run.settings, "trainer.name") == "selfplay") return run.validations.back();
  return *std::ranges::min_element(run.validations, {}, [&](const Validation& validation) {
    return std::pair(validation.stage != run.validations.back().stage, validation.loss);
  });
}

void add_series(Chart& chart, const SeedSamples& samples, ChartSeries series) {
  for (const auto& [x, values] : samples) {
    const double sum = std::accumulate(values.begin(), values.end(), 0.0);
    series.points.push_back({.x = x,
                             .y = {.value = sum / static_cast<double>(values.size()),
                                   .low = std::ranges::min(values),
                                   .high = std::ranges::max(values)}});
  }
  if (!series.points.empty()) chart.series.push_back(std::move(series));
}

}  // namespace

std::vector<Chart> learning_charts(const Study& study) {
  const std::string bands = "Lines: means over seeds. Bands: lowest to highest seed.";
  Chart accuracy{.name = "validation-accuracy-by-step",
                 .title = "Validation accuracy during training",
                 .caption = bands + " Dashes: end of a stage.",
                 .x_title = "Training step",
                 .y_title = "Validation accuracy (%)"};
  Chart loss{.name = "validation-loss-by-step",
             .title = "Validation loss during training",
             .caption = accuracy.caption,
             .x_title = accuracy.x_title,
             .y_title = "Validation loss"};
  Chart search{.name = "validation-accuracy-by-simulations",
               .title = "Validation accuracy of the trained search against simulations",
               .caption = bands,
               .x_title = "Simulations a move",
               .y_title = accuracy.y_title,
               .x_scale = PlotAxis::Scale::kCounts};

  for (const RunGroup& group : study.groups) {
    const std::vector<const StoredRun*> runs = runs_to_draw(group);
    if (runs.empty()) continue;
    SeedSamples accuracies;
    SeedSamples losses;
    SeedSamples by_simulations;
    for (const StoredRun* run : runs) {
      for (const Validation& validation : run->validations) {
        accuracies[static_cast<double>(validation.step)].push_back(100 * validation.accuracy);
        losses[static_cast<double>(validation.step)].push_back(validation.loss);
      }
      const std::vector<double>& kept = kept_validation(*run).accuracy_by_simulations;
      for (std::size_t simulations = 0; simulations < kept.size(); ++simulations) {
        by_simulations[static_cast<double>(simulations)].push_back(100 * kept[simulations]);
      }
    }
    const ChartSeries staged{.label = series_label(label_of(group, study.keys), runs),
                             .stages = stages_of(runs)};
    add_series(accuracy, accuracies, staged);
    add_series(loss, losses, staged);
    add_series(search, by_simulations, {.label = staged.label});
  }

  std::vector<Chart> charts{accuracy, loss, search};
  std::erase_if(charts, [](const Chart& chart) { return chart.series.empty(); });
  return charts;
}

}  // namespace mctsnet::detail
