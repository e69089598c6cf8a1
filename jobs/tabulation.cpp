#include "jobs/tabulation.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/error.h"
#include "core/files.h"
#include "core/strings.h"
#include "eval/records.h"
#include "jobs/plan_selection.h"
#include "report/aggregate.h"
#include "report/chart.h"
#include "report/result_rows.h"
#include "report/table.h"

namespace mctsnet {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kLatexMark = "% A table of mctsnet. It needs the booktabs package.\n";

struct RowSamples {
  Json labels;
  std::map<std::string, Samples> columns;
};

UnitResults units_of(const PlannedJob& job, const Json& record) {
  UnitResults units;
  for (const std::string& word : job.words) {
    for (const char* key : {"game", "data", "positions", "split", "opening_plies", "+experiment"})
      units.identity += word.starts_with(key) ? word + ' ' : "";
  }
  if (record.contains("wrong")) {
    units.results.assign(record.at("result").at("positions").get<std::size_t>(), 1);
    for (const std::size_t position : record.at("wrong")) units.results.at(position) = 0;
  } else if (record.contains("games")) {
    if (job.value_of("positions").empty())
      units.identity += job.value_of("seed");  // It draws the openings.
    const Json& games = record["games"];
    units.results.resize(games.back()[0].get<std::size_t>() + 1);
    for (const Json& game : games)
      units.results.at(game[0]) += game[2].get<double>() * units.results.size() / games.size();
  }
  return units;
}

std::string figure_name(const std::string& source) { return source.substr(source.rfind('.') + 1); }

Sample exact_sample(const PlannedCell& cell, double value) {
  return {cell.seed, {value, value, value}};
}

/// The CPU time of the jobs that trained its models, itself included, and of those that they began
/// from.
double training_seconds(const Plan& plan, const PlannedJob& job, const PlanRecords& records) {
  const auto is_tuning = [](const PlannedJob& /*need*/, bool for_model) { return !for_model; };
  PlannedJobs stages = with_needs(plan, {&job}, is_tuning);
  if (job.words.front() != "train") std::erase(stages, &job);
  if (stages.empty())
    throw InputError("{}: training_seconds needs a model that the plan trains", job.origin);
  double seconds = 0;
  for (const PlannedJob* trained : stages) {
    const Json* const record = records.current(*trained);
    if (record == nullptr)
      throw InputError("{}: training_seconds needs a record of {}", job.origin, trained->name);
    seconds += record->value("cpu_seconds", 0.0);
  }
  return seconds;
}

Sample sample_of(const PlannedJob& job, const Json& record, const PlannedCell& cell) {
  const std::string& source = cell.source;
  if (const Json given = Json::parse(source, nullptr, false); given.is_number())
    return exact_sample(cell, given);
  std::string path = '/' + source;
  std::ranges::replace(path, '.', '/');
  const Json::json_pointer place(path);
  const Json& holder = record.at("result").contains(place) ? record.at("result") : record;
  if (!holder.contains(place) || !holder[place].is_number())
    throw InputError("{}: the job {} gives no number '{}'", job.origin, job.name, source);
  const double value = holder[place];
  // An item of a list has no interval beside it.
  Sample sample{cell.seed, estimate_in(holder[place.parent_pointer()], place.back())
                               .value_or(Estimate{value, value, value})};
  if (source == "accuracy" || source == "score")
    sample.units = [&] { return units_of(job, record); };
  return sample;
}

std::string label_text(const Json& label) {
  return label.is_string() ? label.get<std::string>() : label.dump();
}

std::string verdict_on(const Estimate& difference) {
  if (difference.low > 0) return "yes";
  return difference.high < 0 ? "no" : "unclear";
}

class Tabulation {
 public:
  Tabulation(const Plan& plan, const PlannedTable& design, const PlanRecords& records)
      : design_(design) {
    for (const PlannedJob* job : plan.jobs_of(design)) {
      const Json* const record = records.current(*job);
      for (const PlannedCell& cell : job->cells) {
        if (cell.table != design.name) continue;
        sources_[cell.column] = figure_name(cell.source);
        auto row = std::ranges::find(samples_, cell.row, &RowSamples::labels);
        if (row == samples_.end()) row = samples_.insert(row, {cell.row});
        if (record == nullptr) continue;
        row->columns[cell.column].push_back(
            cell.source == "training_seconds"
                ? exact_sample(cell, training_seconds(plan, *job, records))
                : sample_of(*job, *record, cell));
      }
    }
    std::erase_if(samples_, [](const RowSamples& row) { return row.columns.empty(); });
    for (const RowSamples& row : samples_) {
      labels_.update(row.labels);
      rows_.push_back(aggregated(row));
    }
  }

  const Json& rows() const { return rows_; }

  bool has_several_seeds() const {
    return std::ranges::any_of(samples_, [](const RowSamples& row) {
      return std::ranges::any_of(row.columns,
                                 [](const auto& column) { return column.second.size() > 1; });
    });
  }

  /// Of the means, or else of each seed's value.
  Table table(bool of_each_seed) const {
    Table table;
    for (const auto& [key, value] : labels_.items()) table.header.push_back(key);
    for (const PlannedColumn& column : design_.columns) table.header.push_back(style(column).title);
    for (const Json& row : rows_) {
      Words& cells = table.rows.emplace_back();
      for (const auto& [key, value] : labels_.items())
        cells.push_back(label_text(row.value(key, Json(""))));
      for (const PlannedColumn& column : design_.columns) {
        Words texts;
        for (const double value :
             of_each_seed ? row.value(column.key + "_seeds", Json::array()) : Json::array())
          texts.push_back(figure_text({value, value, value}, style(column)));
        if (!of_each_seed && row.contains(column.key)) {
          const Estimate figure = estimate_in(row, column.key).value();
          texts.push_back(column.is_verdict ? verdict_on(figure)
                                            : figure_text(figure, style(column)));
        }
        cells.push_back(detail::join(texts, " "));
      }
    }
    return table;
  }

  detail::Chart chart(const PlannedPlot& plot) const {
    const FigureStyle shown = style(column(plot.column));
    const FigureStyle across =
        plot.x_is_column ? style(column(plot.x)) : FigureStyle{.title = plot.x};
    detail::Chart chart{.name = plot.name,
                        .title = shown.title,
                        .x_title = across.title,
                        .y_title = shown.title,
                        .x_scale = detail::PlotAxis::Scale::kLogarithmic,
                        .spread = detail::Chart::Spread::kBars};
    for (const Json& row : rows_) {
      const std::string label = label_text(row.at(plot.series));
      if (!row.contains(plot.column) || !row.contains(plot.x) ||
          std::ranges::count(plot.left_out, label) > 0)
        continue;
      auto series = std::ranges::find(chart.series, label, &detail::ChartSeries::label);
      if (series == chart.series.end()) series = chart.series.insert(series, {label});
      const auto [value, low, high] = estimate_in(row, plot.column).value();
      series->points.push_back({across.scale * row.at(plot.x).get<double>(),
                                {shown.scale * value, shown.scale * low, shown.scale * high}});
    }
    return chart;
  }

 private:
  const PlannedColumn& column(const std::string& key) const {
    return *std::ranges::find(design_.columns, key, &PlannedColumn::key);
  }

  FigureStyle style(const PlannedColumn& column) const {
    const bool is_difference = !column.difference_of.empty();
    const auto source = sources_.find(is_difference ? column.difference_of : column.key);
    FigureStyle style = style_of(source != sources_.end() ? source->second : column.key);
    if (is_difference) style = this->style(this->column(column.difference_of));
    style.title =
        column.title.value_or(is_difference || style.title.empty() ? column.key : style.title);
    style.decimals = column.decimals.value_or(style.decimals);
    style.scale = column.scale.value_or(style.scale);
    style.is_signed = is_difference;
    return style;
  }

  std::optional<SeedMean> mean_of(const RowSamples& row, const PlannedColumn& column) const {
    const auto own =
        row.columns.find(column.difference_of.empty() ? column.key : column.difference_of);
    if (own == row.columns.end()) return std::nullopt;
    if (column.difference_of.empty()) return mean_over_seeds(own->second, style(column));
    Json labels = row.labels;
    labels.update(column.against);
    const auto other = std::ranges::find(samples_, labels, &RowSamples::labels);
    if (other == samples_.end() || !other->columns.contains(column.less) ||
        (labels == row.labels && column.less == own->first))
      return std::nullopt;
    return difference_over_seeds(own->second, other->columns.at(column.less));
  }

  Json aggregated(const RowSamples& row) const {
    Json json = row.labels;
    for (const PlannedColumn& column : design_.columns) {
      if (const std::optional<SeedMean> mean = mean_of(row, column)) {
        put_estimate(json, column.key, mean->estimate);
        json[column.key + "_seeds"] = mean->by_seed;
      }
    }
    return json;
  }

  const PlannedTable& design_;
  std::vector<RowSamples> samples_;
  /// The figure that fills each column.
  std::map<std::string, std::string> sources_;
  Json labels_ = Json::object();
  Json rows_ = Json::array();
};

/// Of rows that one job has made whole.
Table plain_table(const Json& rows) {
  Table table;
  for (const auto& [key, value] : rows.at(0).items()) table.header.push_back(key);
  for (const Json& row : rows) {
    Words& cells = table.rows.emplace_back();
    for (const std::string& key : table.header) {
      const Json value = row.value(key, Json());
      cells.push_back(value.is_number_float()
                          ? fmt::format("{:.4g}", std::round(value.get<double>() * 1e4) / 1e4)
                      : value.is_null() ? ""
                                        : label_text(value));
    }
  }
  return table;
}

}  // namespace

void refuse_other_files(const fs::path& folder, const PlannedTable& design, bool is_quick) {
  const fs::path json = folder / (design.name + ".json");
  const fs::path text = folder / (design.name + ".md");
  constexpr std::string_view kKind = "a table of this program";
  refuse_other_file(json, R"({"caption":")", kKind);
  // Anybody's notes may have the same title, but not the table's data beside them.
  refuse_other_file(text, fs::exists(json) ? "# " + design.name + "\n\n" : "\x01", kKind);
  refuse_other_file(folder / (design.name + ".tex"), kLatexMark, kKind);
  for (const PlannedPlot& plot : design.plots) {
    refuse_other_file(folder / (plot.name + ".svg"),
                      R"(role="img" font-family="sans-serif" font-size="13">)",
                      "a plot of this program");
  }
  if (is_quick && fs::exists(text) &&
      !detail::has_text(read_text_file(text, 1 << 26), " quick run, "))
    throw InputError("output: {} is from a full run, and would be lost; name another folder",
                     text.string());
}

Json write_table(const Plan& plan, const PlannedTable& design, const PlanRecords& records,
                 const std::vector<const PlannedJob*>& jobs, const fs::path& folder) {
  int done = 0;
  double hours = 0;
  for (const PlannedJob* job : jobs) {
    const Json* const record = records.current(*job);
    done += record != nullptr ? 1 : 0;
    hours += record != nullptr ? record->value("cpu_seconds", 0.0) / 3600 : 0;
  }
  const Tabulation tabulation(plan, design, records);
  const bool is_whole = !design.rows_of.empty();
  const Json rows =
      is_whole ? records.current(*plan.find(design.rows_of))->at("result").value("rows", Json())
               : tabulation.rows();
  if (is_whole && (!rows.is_array() || rows.empty() || !rows[0].is_object()))
    throw InputError("{}: the job {} gives no rows", plan.find(design.rows_of)->origin,
                     design.rows_of);
  const Table table = is_whole ? plain_table(rows) : tabulation.table(false);
  const Table seeds = tabulation.table(true);

  std::string text = fmt::format("# {}\n\n{}\n\n{}", design.name, design.caption, table.markdown());
  if (!is_whole) {
    text += fmt::format(
        "\nBrackets are 95% intervals. From {} of its {} jobs, which took {:.1f} CPU hours.\n",
        done, jobs.size(), hours);
  }
  const Json json{{"caption", design.caption}, {"pieces", jobs.size()},
                  {"pieces_done", done},       {"cpu_hours", hours},
                  {"header", table.header},    {"cells", table.rows},
                  {"seed_cells", seeds.rows},  {"rows", rows}};
  write_file(folder / (design.name + ".json"), json_text(json) + '\n');
  write_file(folder / (design.name + ".md"),
             tabulation.has_several_seeds() ? text + "\nEach seed:\n\n" + seeds.markdown() : text);
  write_file(folder / (design.name + ".tex"), std::string(kLatexMark) + table.latex());
  for (const PlannedPlot& plot : design.plots) {
    const detail::Chart chart = tabulation.chart(plot);
    if (!chart.series.empty()) write_file(folder / (chart.name + ".svg"), detail::chart_svg(chart));
  }
  return {{"rows", rows}, {"text", text}};
}

}  // namespace mctsnet
