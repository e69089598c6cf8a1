#include "report/standings.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "core/files.h"
#include "eval/records.h"
#include "report/chart.h"

namespace mctsnet {
namespace {

using detail::Chart;

struct CostColumn {
  /// In the CSV's header and the plots' file names.
  std::string name;
  std::string title;
  /// For each entrant. Empty for an agent among checkpoints.
  std::vector<std::optional<double>> values;
};

bool rates_checkpoints(const TournamentResult& result) {
  return std::ranges::any_of(
      result.standings, [](const Standing& standing) { return standing.training.has_value(); });
}

std::vector<CostColumn> cost_columns(const TournamentResult& result) {
  std::vector<CostColumn> columns;
  const auto add_training = [&](const char* name, const char* title, auto member) {
    columns.push_back({name, title});
    for (const Standing& standing : result.standings) {
      auto& value = columns.back().values.emplace_back();
      if (standing.training) value = (*standing.training).*member;
    }
  };
  const auto add_play = [&](const char* name, const char* title, auto member) {
    columns.push_back({name, title});
    for (const Standing& standing : result.standings) {
      const double moves = std::max<std::int64_t>(standing.cost.moves, 1);
      columns.back().values.emplace_back(standing.cost.*member / moves);
    }
  };
  if (rates_checkpoints(result)) {
    add_training("environment_steps", "Environment steps", &TrainingCost::environment_steps);
    add_training("network_passes", "Network passes", &TrainingCost::network_passes);
    add_training("training_seconds", "Seconds of training", &TrainingCost::seconds);
  } else {
    add_play("simulations", "Simulations a move", &Cost::simulations);
    add_play("network_calls", "Network calls a move", &Cost::network_calls);
    add_play("seconds", "Seconds a move", &Cost::seconds);
  }
  return columns;
}

std::string cost_text(const std::optional<double>& cost) {
  if (!cost) return "";
  return *cost >= 100 ? fmt::format("{:.0f}", *cost) : fmt::format("{:.3g}", *cost);
}

/// One number a cell, at full precision.
Table spreadsheet(const TournamentResult& result, const std::vector<CostColumn>& costs) {
  Table table{
      .header = {"agent", "score", "score_low", "score_high", "elo", "elo_low", "elo_high"}};
  for (const CostColumn& cost : costs) table.header.push_back(cost.name);
  table.header.insert(table.header.end(), {"model", "constants"});
  for (std::size_t entrant = 0; entrant < result.standings.size(); ++entrant) {
    const Standing& standing = result.standings[entrant];
    std::vector row{standing.name};
    for (const auto& [value, low, high] : {standing.score, standing.elo}) {
      for (const double number : {value, low, high}) row.push_back(fmt::to_string(number));
    }
    for (const CostColumn& cost : costs) {
      row.push_back(cost.values[entrant] ? fmt::to_string(*cost.values[entrant]) : "");
    }
    row.insert(row.end(), {standing.model, standing.constants});
    table.rows.push_back(std::move(row));
  }
  return table;
}

/// Fills in the x axis and the points: a line through checkpoints, or a mark for each agent.
Chart against_cost(Chart chart, Estimate Standing::* figure, const CostColumn& cost,
                   const TournamentResult& result) {
  const bool is_line = rates_checkpoints(result);
  chart.name += "_by_" + cost.name;
  chart.x_title = cost.title;
  chart.x_scale =
      is_line ? detail::PlotAxis::Scale::kLinear : detail::PlotAxis::Scale::kLogarithmic;
  chart.spread = is_line ? Chart::Spread::kBand : Chart::Spread::kBars;
  if (is_line) chart.series.emplace_back();
  for (std::size_t entrant = 0; entrant < result.standings.size(); ++entrant) {
    if (!cost.values[entrant]) continue;
    const Standing& standing = result.standings[entrant];
    if (!is_line) chart.series.push_back({.label = standing.name});
    chart.series.back().points.push_back({*cost.values[entrant], standing.*figure});
  }
  return chart;
}

Json standing_json(const Standing& standing) {
  Json json{{"agent", standing.name},
            {"score", standing.score.value},
            {"interval", interval_json(standing.score)}};
  put_estimate(json, "elo", standing.elo);
  for (const std::optional<Estimate>& score : standing.against) {
    json["against"].push_back(score ? Json(score->value) : Json());
  }
  json["cost_per_move"] = cost_json(standing.cost);
  json["model"] = standing.model.empty() ? Json() : Json(standing.model);
  json["constants"] = standing.constants.empty() ? Json() : Json(standing.constants);
  if (const auto& cost = standing.training) {
    json["training"] = {{"step", cost->step},
                        {"environment_steps", cost->environment_steps},
                        {"network_passes", cost->network_passes},
                        {"seconds", cost->seconds}};
  }
  return json;
}

}  // namespace

Table standings_table(const TournamentResult& result) {
  const std::vector<CostColumn> costs = cost_columns(result);
  Table table{.header = {"Agent", "Elo [95%]", "Score [95%]"}};
  for (const CostColumn& cost : costs) table.header.push_back(cost.title);
  table.header.insert(table.header.end(), {"Model", "Constants"});
  for (int entrant = 0; entrant < std::ssize(result.standings); ++entrant) {
    const Standing& standing = result.standings[entrant];
    std::vector<std::string> row{
        standing.name,
        entrant == result.anchor ? "0 (anchor)" : signed_estimate_text(standing.elo, 0),
        estimate_text(standing.score, 3)};
    for (const CostColumn& cost : costs) row.push_back(cost_text(cost.values[entrant]));
    row.insert(row.end(), {standing.model, standing.constants});
    table.rows.push_back(std::move(row));
  }
  return table;
}

Table cross_table(const TournamentResult& result) {
  Table table{.header = {"Score against"}};
  for (const Standing& standing : result.standings) {
    table.header.push_back(standing.name);
    std::vector row{standing.name};
    for (const std::optional<Estimate>& score : standing.against) {
      row.push_back(score ? fmt::format("{:.3f}", score->value) : "");
    }
    table.rows.push_back(std::move(row));
  }
  return table;
}

Json tournament_json(const TournamentResult& result) {
  Json json{{"anchor", result.standings[result.anchor].name},
            {"openings", result.openings},
            {"distinct_openings", result.distinct_openings}};
  for (const Standing& standing : result.standings) json["rows"].push_back(standing_json(standing));
  return json;
}

void save_standings(const TournamentResult& result, const std::filesystem::path& folder) {
  const std::vector<CostColumn> costs = cost_columns(result);
  write_file(folder / "standings.csv", spreadsheet(result, costs).csv());
  write_file(folder / "cross_table.csv", cross_table(result).csv());

  const std::string intervals =
      fmt::format("with 95% intervals from {} distinct openings.", result.distinct_openings);
  const Chart score{.name = "score",
                    .title = "Score against cost",
                    .caption = "The mean against all the others, " + intervals,
                    .y_title = "Score"};
  const Chart elo{
      .name = "elo",
      .title = "Elo against cost",
      .caption = fmt::format("{} is at 0, {}", result.standings[result.anchor].name, intervals),
      .y_title = "Elo"};
  for (const CostColumn& cost : costs) {
    if (std::ranges::none_of(cost.values, [](const auto& value) { return value > 0; })) continue;
    for (const Chart& chart : {against_cost(score, &Standing::score, cost, result),
                               against_cost(elo, &Standing::elo, cost, result)}) {
      write_file(folder / (chart.name + ".svg"), detail::chart_svg(chart));
    }
  }
}

}  // namespace mctsnet
