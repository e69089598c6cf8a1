#include "report/strength_charts.h"

#include <fmt/format.h>

#include "report/figures.h"

namespace mctsnet::detail {
namespace {

/// What to plot, and for which agent.
struct Strength {
  std::string figure;
  std::string title;
  std::string y_title;
  /// The config key of the agent whose budget moves a point along its line, if any.
  std::string budget_of;
  /// Ends the names of that agent's cost figures.
  std::string cost_suffix;
};

struct BudgetLine {
  std::string name;
  std::vector<const ResultRow*> rows;
};

/// The lines that share a chart.
struct Panel {
  std::string name;
  std::vector<BudgetLine> lines;
};

template <class Named>
Named& find_or_add(std::vector<Named>& items, const std::string& name) {
  const auto found = std::ranges::find(items, name, &Named::name);
  return found != items.end() ? *found : items.emplace_back(Named{.name = name});
}

bool is_budget(const std::string& key, const std::string& agent) {
  return key == agent + ".simulations" || key == agent + ".seconds" || key == agent + ".calls";
}

std::vector<Strength> strengths_of(const Study& study) {
  const Strength accuracy{.figure = "accuracy",
                          .title = "Accuracy",
                          .y_title = "Moves that keep the exact value (%)",
                          .budget_of = "agent"};
  const auto has_elo = [](const RunGroup& group) {
    return !group.rows.empty() && find_named(group.rows.front().result.figures, "elo") != nullptr;
  };
  const bool is_rated = std::ranges::any_of(study.groups, has_elo);
  const std::string figure = is_rated ? "elo" : "score";
  if (study.command == "accuracy") return {accuracy};
  if (study.command == "probe") {
    return {{accuracy.figure, accuracy.title, accuracy.y_title},
            {"mean_depth", "Depth", "Plies from the root to a simulation's end"},
            {"width", "Width", "Moves tried at the root"},
            {"best_share", "Effort on best moves", "Simulations that begin with one (%)"},
            {"refutation_share", "Effort on refutations", "Simulations that refute a mistake (%)"},
            {"value_r2", "The search's own value", "R² with the exact value"},
            {"probe_r2", "A linear probe of the root's memory", "R² with the exact value"}};
  }
  if (study.command == "compare") {
    // The reference changes with the budget, so the ratings of two groups share no scale.
    return {accuracy,
            {.figure = figure, .title = "Playing strength", .y_title = is_rated ? "Elo" : "Score"}};
  }
  if (study.command != "arena") return {};
  const auto varies = [&](const std::string& agent) {
    return std::ranges::any_of(study.keys,
                               [&](const std::string& key) { return is_budget(key, agent); });
  };
  const std::string agent = varies("b") && !varies("a") ? "b" : "a";
  return {{.figure = figure,
           .title = "Playing strength",
           .y_title = is_rated ? "Elo of agent a against agent b" : "Score of agent a",
           .budget_of = agent,
           .cost_suffix = '_' + agent}};
}

/// Rows that name their agent get a panel for each config. Others share one, a config to a line.
std::vector<Panel> panels_of(const Study& study, const Strength& strength) {
  std::vector<std::string> keys = study.keys;
  std::erase_if(keys, [&](const std::string& key) { return is_budget(key, strength.budget_of); });
  std::vector<Panel> panels;
  for (const RunGroup& group : study.groups) {
    const std::string config = label_of(group, keys);
    for (const MeanRow& row : group.rows) {
      const std::string agent = text_of(row.result.labels, "agent");
      if (agent == "random") continue;  // So far below the rest that it would flatten them.
      if (find_named(row.result.figures, strength.figure) == nullptr) continue;
      Panel& panel = find_or_add(panels, agent.empty() ? "" : config);
      find_or_add(panel.lines, agent.empty() ? config : agent).rows.push_back(&row.result);
    }
  }
  return panels;
}

Estimate scaled_figure(const ResultRow& row, const std::string& name) {
  const auto [value, low, high] = find_named(row.figures, name)->estimate;
  const double scale = style_of(name).scale;
  return {.value = scale * value, .low = scale * low, .high = scale * high};
}

std::vector<ChartSeries> series_of(const Panel& panel, const std::string& x, const std::string& y) {
  std::vector<ChartSeries> all;
  for (const BudgetLine& line : panel.lines) {
    ChartSeries& series = all.emplace_back(ChartSeries{.label = line.name});
    std::vector<Fields> drawn;
    for (const ResultRow* row : line.rows) {
      // Every comparison of a sweep repeats the baselines that have a fixed budget.
      if (!row->labels.empty() && std::ranges::count(drawn, row->labels) > 0) continue;
      if (find_named(row->figures, x) == nullptr) continue;
      drawn.push_back(row->labels);
      series.points.push_back({.x = scaled_figure(*row, x).value, .y = scaled_figure(*row, y)});
    }
    std::ranges::sort(series.points, {}, &ChartPoint::x);
  }
  return all;
}

void add_charts(const Panel& panel, const Strength& strength, const std::string& number,
                std::vector<Chart>& charts) {
  const ResultRow& first = *panel.lines.front().rows.front();
  const std::string reference = strength.figure == "elo" ? text_of(first.notes, "against") : "";
  const std::string whose = strength.cost_suffix.empty() ? "" : " of agent " + strength.budget_of;
  Chart chart{.caption = "Bars: 95% intervals. Points of equal cost stand side by side.",
              .y_title = strength.y_title,
              .spread = Chart::Spread::kBars};
  if (!reference.empty()) chart.caption += fmt::format(" Elo 0 is {} simulations.", reference);
  if (!panel.name.empty()) chart.caption += fmt::format(" With {}.", panel.name);

  // A comparison's cost a move is that of its test positions, and not of its games.
  const bool is_by_game = strength.figure != "accuracy" && strength.cost_suffix.empty() &&
                          find_named(first.figures, "network_calls_per_game") != nullptr;
  struct CostAxis {
    const char* name;
    const char* figure;
    const char* title;
    PlotAxis::Scale scale;
  };
  for (const CostAxis& axis :
       {CostAxis{"simulations", "simulations_per_move", "Simulations", PlotAxis::Scale::kCounts},
        {"calls", is_by_game ? "network_calls_per_game" : "network_calls_per_move", "Network calls",
         PlotAxis::Scale::kCounts},
        {"time", "seconds_per_move", "Milliseconds", PlotAxis::Scale::kLogarithmic}}) {
    const std::string cost = axis.figure + strength.cost_suffix;
    if (find_named(first.figures, cost) == nullptr) continue;
    chart.name = fmt::format("{}-by-{}{}", strength.figure, axis.name, number);
    chart.title = fmt::format("{} against {}", strength.title, axis.name);
    chart.x_title =
        fmt::format("{} a {}{}", axis.title, cost.ends_with("game") ? "game" : "move", whose);
    chart.x_scale = axis.scale;
    chart.series = series_of(panel, cost, strength.figure);
    charts.push_back(chart);
  }
}

}  // namespace

std::vector<Chart> strength_charts(const Study& study) {
  std::vector<Chart> charts;
  for (const Strength& strength : strengths_of(study)) {
    const std::vector<Panel> panels = panels_of(study, strength);
    for (std::size_t index = 0; index < panels.size(); ++index) {
      add_charts(panels[index], strength, panels.size() > 1 ? fmt::format("-{}", index + 1) : "",
                 charts);
    }
  }
  return charts;
}

}  // namespace mctsnet::detail
