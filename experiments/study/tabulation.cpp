#include "experiments/study/tabulation.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "core/files.h"
#include "eval/records.h"
#include "eval/report/chart.h"
#include "eval/table.h"

namespace mctsnet::study {
namespace {

struct Sample {
  const Json* record = nullptr;
  std::string source;

  double value() const { return record->at(Json::json_pointer(source)); }
};

/// A sample for each seed.
using Samples = std::vector<Sample>;

struct RowSamples {
  Json labels;
  std::map<std::string, Samples> columns;
};

std::vector<RowSamples> gather_rows(const Plan& plan, const std::string& table,
                                    const Runner& runner) {
  std::vector<RowSamples> rows;
  for (const Piece* piece : pieces_of(plan, table)) {
    const Json* const record = runner.current_record(*piece);
    for (const Cell& cell : piece->cells) {
      if (cell.table != table) continue;
      auto row = std::ranges::find(rows, cell.row, &RowSamples::labels);
      if (row == rows.end()) row = rows.insert(row, {cell.row});
      if (record != nullptr) row->columns[cell.column].push_back({record, cell.source});
    }
  }
  std::erase_if(rows, [](const RowSamples& row) { return row.columns.empty(); });
  return rows;
}

std::vector<double> values_of(const Samples& samples) {
  std::vector<double> values(samples.size());
  std::ranges::transform(samples, values.begin(), &Sample::value);
  return values;
}

/// Student's t over seeds. One seed, or seeds that all agree, keep the run's own interval, if any.
Estimate estimate_of(const Samples& samples) {
  const std::vector<double> values = values_of(samples);
  const auto& [record, source] = samples.front();
  if (std::ranges::min(values) < std::ranges::max(values)) {
    const auto [mean, low, high] = t_interval(values);
    const bool is_share = source.ends_with("/accuracy") || source.ends_with("/score");
    return {mean, source.ends_with("/elo") ? low : std::max(low, 0.0),
            is_share ? std::min(high, 1.0) : high};
  }
  const bool is_main = source == "/result/accuracy" || source == "/result/score";
  const Json::json_pointer interval(is_main ? "/result/interval" : source + "_interval");
  if (!record->contains(interval)) return {values[0], values[0], values[0]};
  return {values[0], record->at(interval)[0], record->at(interval)[1]};
}

/// For each position, opening or level, its mean result over the seeds.
std::vector<double> results_by_unit(const Samples& samples) {
  std::vector<double> sums;
  for (const auto& [record, source] : samples) {
    std::vector<double> own;
    if (record->contains("wrong")) {
      own.assign(record->at("result").at("positions").get<std::size_t>(), 1);
      for (const std::size_t position : record->at("wrong")) own.at(position) = 0;
    } else {
      const Json& games = record->at("games");
      own.resize(games.back()[0].get<std::size_t>() + 1);
      for (const Json& game : games)
        own.at(game[0]) += game[2].get<double>() * own.size() / games.size();
    }
    sums.resize(own.size());
    for (std::size_t unit = 0; unit < own.size(); ++unit) sums[unit] += own[unit] / samples.size();
  }
  return sums;
}

/// All seeds share the test positions, so the seeds' spread says nothing of those, nor theirs of
/// the seeds'. The two variances are added.
Estimate difference_of(const Samples& own, const Samples& other, std::vector<double>& by_seed) {
  Estimate estimate = paired_difference(results_by_unit(own), results_by_unit(other));
  by_seed = values_of(own);
  std::ranges::transform(by_seed, values_of(other), by_seed.begin(), std::minus());
  if (by_seed.size() > 1) {
    const Estimate over_seeds = t_interval(by_seed);
    const double reach =
        std::hypot(estimate.high - estimate.low, over_seeds.high - over_seeds.low) / 2;
    estimate = {estimate.value, estimate.value - reach, estimate.value + reach};
  }
  return estimate;
}

Json finish_row(const RowSamples& row, const std::vector<RowSamples>& all,
                const TableDesign& design) {
  Json json = row.labels;
  for (const Column& column : design.columns) {
    const auto own =
        row.columns.find(column.difference_of.empty() ? column.key : column.difference_of);
    if (own == row.columns.end()) continue;
    std::vector<double> by_seed = values_of(own->second);
    if (column.difference_of.empty()) {
      put_estimate(json, column.key, estimate_of(own->second));
    } else {
      Json labels = row.labels;
      labels.update(column.against);
      const auto other = std::ranges::find(all, labels, &RowSamples::labels);
      if (other == all.end() || labels == row.labels || !other->columns.contains(own->first))
        continue;
      const Samples& theirs = other->columns.at(own->first);
      if (theirs.size() != by_seed.size()) continue;
      put_estimate(json, column.key, difference_of(own->second, theirs, by_seed));
    }
    json[column.key + "_seeds"] = by_seed;
  }
  return json;
}

Estimate read_estimate(const Json& row, const std::string& key) {
  return {row.at(key), row.at(key + "_interval")[0], row.at(key + "_interval")[1]};
}

std::string label_text(const Json& label) {
  return label.is_string() ? label.get<std::string>() : label.dump();
}

std::string figure_cell(const Json& row, const Column& column) {
  if (!row.contains(column.key)) return "";
  const Estimate estimate = read_estimate(row, column.key);
  if (estimate.low == estimate.high)
    return fmt::format("{:.{}f}", column.scale * estimate.value, column.decimals);
  return (column.difference_of.empty() ? estimate_text : signed_estimate_text)(
      estimate, column.decimals, column.scale);
}

std::string seeds_cell(const Json& row, const Column& column) {
  std::string text;
  for (const double value : row.value(column.key + "_seeds", Json::array())) {
    text +=
        fmt::format("{}{:.{}f}", text.empty() ? "" : " ", column.scale * value, column.decimals);
  }
  return text;
}

bool has_several_seeds(const RowSamples& row) {
  return std::ranges::any_of(row.columns,
                             [](const auto& column) { return column.second.size() > 1; });
}

template <class CellText>
Table lay_out(const Json& rows, const Json& labels, const TableDesign& design,
              const CellText& cell_text) {
  Table table;
  for (const auto& [key, value] : labels.items()) table.header.push_back(key);
  for (const Column& column : design.columns) table.header.push_back(column.title);
  for (const Json& row : rows) {
    Words& cells = table.rows.emplace_back();
    for (const auto& [key, value] : labels.items()) cells.push_back(label_text(row.at(key)));
    for (const Column& column : design.columns) cells.push_back(cell_text(row, column));
  }
  return table;
}

detail::Chart chart_of(const Json& rows, const TableDesign& design, const Plot& plot) {
  const Column& column = *std::ranges::find(design.columns, plot.column, &Column::key);
  detail::Chart chart{.name = fmt::format("{}-{}", design.name, plot.column),
                      .title = column.title,
                      .x_title = plot.x,
                      .y_title = column.title,
                      .x_scale = detail::PlotAxis::Scale::kLogarithmic,
                      .spread = detail::Chart::Spread::kBars};
  for (const Json& row : rows) {
    const std::string label = label_text(row.at(plot.series));
    if (!row.contains(plot.column) || std::ranges::count(plot.left_out, label) > 0) continue;
    auto series = std::ranges::find(chart.series, label, &detail::ChartSeries::label);
    if (series == chart.series.end()) series = chart.series.insert(series, {label});
    const auto [value, low, high] = read_estimate(row, plot.column);
    series->points.push_back(
        {row.at(plot.x), {column.scale * value, column.scale * low, column.scale * high}});
  }
  return chart;
}

}  // namespace

std::vector<const Piece*> pieces_of(const Plan& plan, const std::string& table) {
  std::vector<const Piece*> pieces;
  for (const Piece& piece : plan.pieces) {
    if (std::ranges::count(piece.cells, table, &Cell::table) > 0) pieces.push_back(&piece);
  }
  return pieces;
}

void refuse_other_files(const std::filesystem::path& folder, const std::string& name,
                        const std::vector<Plot>& plots) {
  const std::filesystem::path json = folder / (name + ".json");
  const std::filesystem::path text = folder / (name + ".md");
  constexpr std::string_view kKind = "a table of this program";
  refuse_other_file(json, R"({"caption":")", kKind);
  // Anybody's notes may have the same title, but not the table's data beside them.
  refuse_other_file(text, std::filesystem::exists(json) ? "# " + name + "\n\n" : "\x01", kKind);
  for (const Plot& plot : plots) {
    refuse_other_file(folder / fmt::format("{}-{}.svg", name, plot.column),
                      R"(role="img" font-family="sans-serif" font-size="13">)",
                      "a plot of this program");
  }
}

Json write_table(const Plan& plan, const TableDesign& design, const Runner& runner,
                 const std::filesystem::path& folder) {
  const std::vector<RowSamples> samples = gather_rows(plan, design.name, runner);
  Json rows = Json::array();
  for (const RowSamples& row : samples) rows.push_back(finish_row(row, samples, design));

  const std::vector<const Piece*> pieces = runner.schedule(pieces_of(plan, design.name), false);
  int done = 0;
  double seconds = 0;
  for (const Piece* piece : pieces) {
    const Json* const record = runner.current_record(*piece);
    done += record != nullptr ? 1 : 0;
    seconds += record != nullptr ? record->value("cpu_seconds", 0.0) : 0;
  }
  const Json labels = samples.empty() ? Json::object() : samples.front().labels;
  const Table table = lay_out(rows, labels, design, figure_cell);
  const Table seeds = lay_out(rows, labels, design, seeds_cell);
  const std::string text = fmt::format(
      "# {}\n\n{}\n\n{}\nBrackets are 95% intervals. From {} of its {} pieces, which took {:.1f} "
      "CPU hours.\n",
      design.name, design.caption, table.markdown(), done, pieces.size(), seconds / 3600);
  const Json json{{"caption", design.caption}, {"pieces", pieces.size()},
                  {"pieces_done", done},       {"cpu_hours", seconds / 3600},
                  {"header", table.header},    {"cells", table.rows},
                  {"seed_cells", seeds.rows},  {"rows", rows}};
  write_file(folder / (design.name + ".json"), json_text(json) + '\n');
  write_file(folder / (design.name + ".md"), std::ranges::any_of(samples, has_several_seeds)
                                                 ? text + "\nEach seed:\n\n" + seeds.markdown()
                                                 : text);
  for (const Plot& plot : design.plots) {
    const detail::Chart chart = chart_of(rows, design, plot);
    if (!chart.series.empty()) write_file(folder / (chart.name + ".svg"), detail::chart_svg(chart));
  }
  return {{"rows", rows}, {"text", text}};
}

}  // namespace mctsnet::study
