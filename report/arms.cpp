#include "report/arms.h"

#include <array>
#include <cmath>
#include <span>

#include "core/strings.h"

namespace mctsnet::detail {
namespace {

std::string agent_of(const MeanRow& row) { return text_of(row.result.labels, "agent"); }

double simulations_of(const MeanRow& row) {
  const Figure* const figure = find_named(row.result.figures, "simulations_per_move");
  return figure != nullptr ? figure->estimate.value : 0;
}

bool is_comparison(const RunGroup& group) {
  return std::ranges::any_of(group.rows,
                             [](const MeanRow& row) { return row.result.is_reference; });
}

/// The only row or, of a comparison, that of its own agent at its own budget. That agent's rows
/// come last, and a time budget or a clock last of those. Empty if there is none.
std::optional<std::size_t> main_row(const RunGroup& group) {
  if (!is_comparison(group))
    return group.rows.size() == 1 ? std::optional<std::size_t>(0) : std::nullopt;
  const std::optional<int> budget = whole_number(text_of(group.settings, "agent.simulations"));
  std::size_t best = group.rows.size() - 1;
  if (!budget || text_of(group.settings, "agent.seconds") != "null" ||
      whole_number(text_of(group.settings, "agent.calls")))
    return best;
  const auto gap = [&](std::size_t row) {
    return std::abs(simulations_of(group.rows[row]) - *budget);
  };
  for (std::size_t row = 0; row < group.rows.size(); ++row) {
    if (agent_of(group.rows[row]) == agent_of(group.rows.back()) && gap(row) < gap(best))
      best = row;
  }
  return best;
}

Fields game_of(const RunGroup& group) {
  Fields game = group.settings;
  std::erase_if(game, [](const Field& field) { return !field.name.starts_with("game."); });
  return game;
}

/// Whether both are of one baseline, and came out the same on each seed that they share.
bool is_same_baseline(const MeanRow& first, const MeanRow& second) {
  if (first.result.labels != second.result.labels) return false;
  return std::ranges::all_of(
      std::array{"accuracy", "training_accuracy", "score"}, [&](const char* name) {
        if (!first.samples.contains(name) || !second.samples.contains(name))
          return first.samples.contains(name) == second.samples.contains(name);
        const auto agree = [](const Sample& own, const Sample& other) {
          return own.seed == other.seed && own.estimate.value == other.estimate.value;
        };
        const Samples& own = first.samples.at(name);
        const Samples& other = second.samples.at(name);
        return std::ranges::all_of(
            own.size() < other.size() ? own : other, [&](const Sample& sample) {
              return std::ranges::any_of(own.size() < other.size() ? other : own,
                                         std::bind_front(agree, sample));
            });
      });
}

}  // namespace

void add_differences(Study& study) {
  if (study.groups.empty() || !main_row(study.groups.front())) return;
  const RunGroup& first = study.groups.front();
  const MeanRow& base = first.rows[*main_row(first)];
  for (RunGroup& group : std::span(study.groups).subspan(1)) {
    if (!main_row(group) || game_of(group) != game_of(first)) continue;
    MeanRow& row = group.rows[*main_row(group)];
    for (const std::string name :
         {"validation_accuracy", "training_accuracy", "accuracy", "score"}) {
      // A tuned figure is the best of many, and so is no measurement.
      if (study.command == "tune" || !row.samples.contains(name) || !base.samples.contains(name))
        continue;
      const auto difference = difference_over_seeds(row.samples.at(name), base.samples.at(name));
      if (!difference) continue;
      std::vector<Figure>& figures = row.result.figures;
      figures.insert(std::next(std::ranges::find(figures, name, &Figure::name)),
                     {name + std::string(kFromFirstArm), difference->estimate});
    }
  }
}

bool compares_arms(const Study& study) {
  return study.groups.size() > 1 && std::ranges::any_of(study.groups, is_comparison);
}

Study arms_of(const Study& study, ArmRows kept) {
  Study arms{.command = study.command, .keys = study.keys};
  std::vector<RunGroup> baselines;
  std::vector<int> sharers;
  int finished = 0;
  for (const RunGroup& group : study.groups) {
    RunGroup& arm = arms.groups.emplace_back(RunGroup{group.settings, group.runs});
    finished += group.rows.empty() ? 0 : 1;
    for (std::size_t index = 0; index < group.rows.size(); ++index) {
      const MeanRow& row = group.rows[index];
      const bool is_own = agent_of(row) == agent_of(group.rows.back());
      if (index != main_row(group) && !row.result.is_reference &&
          (kept == ArmRows::kMain || (kept == ArmRows::kAllBaselines && is_own)))
        continue;
      if (is_own) {
        arm.rows.push_back(row);
        continue;
      }
      const auto known = std::ranges::find_if(baselines, [&](const RunGroup& baseline) {
        return is_same_baseline(baseline.rows.front(), row);
      });
      if (known == baselines.end()) {
        baselines.push_back({.settings = group.settings, .rows = {row}});
        sharers.push_back(1);
        continue;
      }
      ++sharers[known - baselines.begin()];
      if (row.seeds > known->rows.front().seeds) known->rows = {row};
      std::erase_if(known->settings, [&](const Field& field) {
        return text_of(group.settings, field.name) != field.text;
      });
    }
  }
  for (std::size_t index = 0; index < baselines.size(); ++index) {
    if (sharers[index] == finished) baselines[index].settings.clear();
    arms.groups.push_back(std::move(baselines[index]));
  }
  return arms;
}

Chart arms_chart(const Study& study) {
  const Study arms = arms_of(study, ArmRows::kAll);
  std::string figure = "score";
  for (const RunGroup& group : arms.groups) {
    for (const MeanRow& row : group.rows) {
      if (row.samples.contains("accuracy")) figure = "accuracy";
    }
  }
  const FigureStyle style = style_of(figure);
  Chart chart{.name = "arms",
              .title = "Each arm, and the reference",
              .caption = "Bars: 95% intervals. Points of equal cost stand side by side.",
              .x_title = "Simulations a move",
              .y_title = style.title,
              .x_scale = PlotAxis::Scale::kCounts,
              .spread = Chart::Spread::kBars};
  for (const RunGroup& group : arms.groups) {
    const bool is_arm = !group.runs.empty();
    ChartSeries series{.label = label_of(group, arms.keys)};
    for (const MeanRow& row : group.rows) {
      const Figure* const own = find_named(row.result.figures, figure);
      if (own == nullptr || !(is_arm || row.result.is_reference)) continue;
      if (!is_arm) series.label = join(agent_of(row), ' ', series.label);
      const auto [value, low, high] = own->estimate;
      series.points.push_back(
          {simulations_of(row), {style.scale * value, style.scale * low, style.scale * high}});
    }
    if (!series.points.empty()) chart.series.push_back(std::move(series));
  }
  return chart;
}

}  // namespace mctsnet::detail
