#include "eval/report/run_reader.h"

#include <cmath>
#include <stdexcept>

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/files.h"
#include "core/run_folder.h"
#include "core/strings.h"

namespace mctsnet::detail {
namespace {

namespace fs = std::filesystem;

/// Turns a missing key or a wrong value, met while `read` runs, into an error that names `origin`.
template <class Read>
auto read_from(const std::string& origin, const Read& read) {
  try {
    return read();
  } catch (const Json::exception& error) {
    throw InputError("{}: damaged: {}", origin, error.what());
  } catch (const std::range_error& error) {
    throw InputError("{}: damaged: {}", origin, error.what());
  }
}

/// Bounded, so that no sum, square or axis made from it overflows.
double measurement(const Json& value) {
  constexpr double kLargest = 1e50;
  const auto number = value.get<double>();
  if (std::abs(number) > kLargest) throw std::range_error(json_text(value) + " is too large");
  return number;
}

void flatten(const Json& value, const std::string& key, Fields& fields) {
  if (value.is_object()) {
    for (const auto& [name, inner] : value.items()) flatten(inner, join(key, '.', name), fields);
  } else {
    // By way of JSON text, which mends bytes that are not UTF-8 and would spoil an SVG file.
    const std::string text = json_text(value);
    fields.push_back({key, value.is_string() ? Json::parse(text).get<std::string>() : text});
  }
}

/// Any value as one short cell.
std::string note_text(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_number_float()) return fmt::format("{:.4g}", value.get<double>());
  if (!value.is_structured()) return value.is_null() ? "" : json_text(value);
  std::vector<std::string> pieces;
  for (const auto& [name, inner] : value.items()) {
    pieces.push_back((value.is_object() ? name + '=' : "") + note_text(inner));
  }
  return join(pieces, " ");
}

Figure plain_figure(const std::string& name, const Json& number) {
  const double value = measurement(number);
  return {name, {.value = value, .low = value, .high = value}};
}

Figure figure_at(const Json& result, const std::string& name) {
  return plain_figure(name, result.at(name));
}

Figure figure_at(const Json& result, const std::string& name, const std::string& interval) {
  const Json& ends = result.at(interval);
  return {name,
          {.value = measurement(result.at(name)),
           .low = measurement(ends.at(0)),
           .high = measurement(ends.at(1))}};
}

void add_cost(const Json& cost, const std::string& suffix, ResultRow& row) {
  row.figures.push_back(plain_figure("simulations_per_move" + suffix, cost.at("simulations")));
  row.figures.push_back(plain_figure("seconds_per_move" + suffix, cost.at("seconds")));
}

/// Each agent's model and constants. Release 0.1.0 did not record them.
void add_credits(const Json& credits, const std::string& suffix, ResultRow& row) {
  for (const std::string name : {"model", "constants"}) {
    if (credits.contains(name) && !credits[name].is_null())
      row.notes.push_back({name + suffix, note_text(credits[name])});
  }
}

ResultRow train_row(const StoredRun& run, const Json& result) {
  ResultRow row;
  for (const std::string measure : {"_accuracy", "_loss"}) {
    for (const std::string split : {"validation", "training"}) {
      if (!result.contains(split + measure)) continue;
      row.figures.push_back(
          plain_figure((run.validates_on_training_data() ? "training" : split) + measure,
                       result[split + measure]));
    }
  }
  row.figures.push_back(figure_at(result, "step"));
  return row;
}

ResultRow arena_row(const Json& result) {
  ResultRow row{.figures = {figure_at(result, "score", "interval")}};
  if (!result.at("elo").is_null()) row.figures.push_back(figure_at(result, "elo", "elo_interval"));
  row.figures.push_back(figure_at(result, "games"));
  add_cost(result.at("cost_per_move").at("a"), "_a", row);
  add_cost(result.at("cost_per_move").at("b"), "_b", row);
  for (const std::string side : {"a", "b"})
    add_credits(result.value(side, Json::object()), " of " + side, row);
  return row;
}

ResultRow accuracy_row(const Json& result) {
  ResultRow row{
      .figures = {figure_at(result, "accuracy", "interval"), figure_at(result, "mean_value_lost")}};
  if (!result.value("held_out", true)) row.figures.front().name = "training_accuracy";
  add_cost(result.at("cost_per_move"), "", row);
  add_credits(result, "", row);
  return row;
}

ResultRow tune_row(const Json& result) {
  ResultRow row{.figures = {figure_at(result, result.contains("score") ? "score" : "accuracy")},
                .notes = {{"best", note_text(result.at("best"))}}};
  if (!result.value("held_out", true)) row.figures.front().name = "training_accuracy";
  add_credits(result, "", row);
  return row;
}

Fields labels_of(const Json& row) {
  return {{"agent", row.at("agent").get<std::string>()},
          {"simulations", json_text(row.at("simulations"))}};
}

std::vector<ResultRow> compare_rows(const Json& result) {
  const Fields reference = labels_of(result.at("reference"));
  std::vector<ResultRow> rows;
  for (const Json& entry : result.at("rows")) {
    ResultRow row{.labels = labels_of(entry)};
    for (const std::string name : {"accuracy", "accuracy_gain", "score", "elo"}) {
      if (entry.at(name).is_null()) continue;  // The game has no solver, or not two players.
      // The reference is level with itself by definition, not by measurement.
      const bool is_level = row.labels == reference && (name == "accuracy_gain" || name == "elo");
      row.figures.push_back(is_level ? plain_figure(name, 0)
                                     : figure_at(entry, name, name + "_interval"));
      if (name == "accuracy" && !result.value("held_out", true))
        row.figures.back().name = "training_accuracy";
    }
    add_cost(entry.at("cost_per_move"), "", row);
    row.notes = {{"against", fmt::format("{} at {}", reference[0].text, reference[1].text)}};
    add_credits(entry, "", row);
    rows.push_back(std::move(row));
  }
  return rows;
}

std::vector<ResultRow> probe_rows(const Json& result) {
  std::vector<ResultRow> rows;
  for (const Json& entry : result.at("rows")) {
    ResultRow row{.labels = labels_of(entry),
                  .figures = {figure_at(entry, "accuracy", "accuracy_interval"),
                              plain_figure("simulations_per_move", entry.at("simulations"))}};
    for (const char* name : {"mean_depth", "greatest_depth", "width", "best_share",
                             "refutation_share", "value_r2", "probe_r2"}) {
      if (!entry.at(name).is_null()) row.figures.push_back(figure_at(entry, name));
    }
    add_credits(entry, "", row);
    rows.push_back(std::move(row));
  }
  return rows;
}

std::vector<ResultRow> bench_rows(const Json& result) {
  std::vector<ResultRow> rows;
  for (const auto& [name, value] : result.at("results").items()) {
    rows.push_back({.labels = {{"benchmark", name}}, .figures = {plain_figure("value", value)}});
  }
  return rows;
}

/// For a command without main figures. Of a list of records it gives the only one, or their count.
ResultRow general_row(const Json& result) {
  ResultRow row;
  for (const auto& [name, value] : result.get_ref<const Json::object_t&>()) {
    if (!value.is_array() || value.empty() || !value[0].is_object()) {
      row.notes.push_back({name, note_text(value)});
    } else if (value.size() == 1) {
      for (const auto& [key, inner] : value[0].items())
        row.notes.push_back({key, note_text(inner)});
    } else {
      row.notes.push_back({name + "_count", std::to_string(value.size())});
    }
  }
  return row;
}

std::vector<ResultRow> result_rows(const StoredRun& run, const Json& result) {
  const std::string& command = run.command;
  if (command == "train") return {train_row(run, result)};
  if (command == "arena") return {arena_row(result)};
  if (command == "accuracy") return {accuracy_row(result)};
  if (command == "tune") return {tune_row(result)};
  if (command == "compare") return compare_rows(result);
  if (command == "probe") return probe_rows(result);
  if (command == "bench") return bench_rows(result);
  return {general_row(result)};
}

Validation validation_of(const Json& line) {
  const Json& measures = line.at("validation");
  Validation validation{.step = line.at("step"),
                        .stage = line.at("stage"),
                        .accuracy = measurement(measures.at("accuracy")),
                        .loss = measurement(measures.at("loss"))};
  for (const Json& accuracy : measures.value("accuracy_by_simulations", Json::array())) {
    validation.accuracy_by_simulations.push_back(measurement(accuracy));
  }
  return validation;
}

std::vector<Validation> read_validations(const fs::path& file, bool finished) {
  constexpr std::size_t kMaxBytes = std::size_t{4} << 30;
  std::vector<std::string> lines = split(read_file(file, kMaxBytes), '\n');
  // A run that is still going, or was killed, may have written only part of its last line.
  if (!finished && !lines.empty()) lines.pop_back();
  std::vector<Validation> validations;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    if (trim(lines[index]).empty()) continue;
    const std::string origin = fmt::format("{}:{}", file.string(), index + 1);
    const Json line = parse_json(lines[index], origin);
    if (line.contains("validation")) {
      validations.push_back(read_from(origin, [&] { return validation_of(line); }));
    }
  }
  return validations;
}

}  // namespace

StoredRun read_stored_run(const fs::path& folder) {
  const RunRecord record = read_run_record(folder);
  StoredRun run{.folder = folder,
                .command = record.command,
                .status = StoredRun::Status::kUnfinished,
                .overrides = record.overrides};
  flatten(record.config.to_json(), "", run.settings);
  run.settings.push_back({"result version", std::to_string(record.result_version)});
  for (const auto& [name, digest] : record.inputs.value_or(Inputs()))
    run.inputs.push_back({"contents of " + name, digest.substr(0, 8)});
  // Times are results too, so what they depend on is part of the experiment.
  run.experiment = record.fingerprint({"seed"}) + text_of(run.settings, "device") +
                   (run.command == "bench" ? text_of(run.settings, "threads") : "");
  if (const fs::path file = folder / RunFolder::kResultFile; fs::exists(file)) {
    run.rows = read_from(file.string(), [&] { return result_rows(run, read_json_file(file)); });
    run.status = StoredRun::Status::kFinished;
  }
  if (const fs::path file = folder / RunFolder::kMetricsFile; fs::exists(file)) {
    run.validations = read_validations(file, run.finished());
  }
  return run;
}

std::vector<StoredRun> read_unstarted_jobs(const fs::path& folder) {
  const fs::path file = folder / RunFolder::kSweepFile;
  return read_from(file.string(), [&] {
    const Json record = read_json_file(file);
    std::vector<StoredRun> runs;
    for (const Json& job : record.at("jobs")) {
      const fs::path place = folder / job.at("folder").get<std::string>();
      if (fs::exists(place / RunFolder::kRecordFile)) continue;
      runs.push_back({.folder = place,
                      .command = record.at("command"),
                      .overrides = job.at("overrides").get<std::vector<std::string>>()});
    }
    return runs;
  });
}

}  // namespace mctsnet::detail
