#include "report/run_reader.h"

#include <map>
#include <numeric>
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

void flatten(const Json& value, const std::string& key, Fields& fields) {
  if (value.is_object()) {
    for (const auto& [name, inner] : value.items()) flatten(inner, join(key, '.', name), fields);
  } else {
    // By way of JSON text, which mends bytes that are not UTF-8 and would spoil an SVG file.
    const std::string text = json_text(value);
    fields.push_back({key, value.is_string() ? Json::parse(text).get<std::string>() : text});
  }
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
    run.rows = read_from(file.string(), [&] {
      Json result = read_json_file(file);
      if (run.command == "train" && run.validates_on_training_data()) result["held_out"] = false;
      return result_rows(result, reported_figures());
    });
    run.status = StoredRun::Status::kFinished;
  }
  if (const fs::path file = folder / RunFolder::kMetricsFile; fs::exists(file)) {
    run.validations = read_validations(file, run.finished());
  }
  return run;
}

UnitResults read_unit_results(const StoredRun& run, std::size_t row, bool of_games) {
  fs::path folder = run.folder;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder / "rows", absent)) {
    if (entry.path().filename().string().starts_with(fmt::format("{}-", row))) folder = entry;
  }
  const fs::path file = folder / (of_games ? "games.jsonl" : "positions.jsonl");
  return read_from(file.string(), [&] {
    UnitResults units;
    std::map<int, std::vector<double>> scores;
    for (const Json& line : read_json_lines(file)) {
      if (of_games) {
        scores[line.at("opening")].push_back(line.at("score"));
      } else {
        units.identity += line.at("position").get<std::string>() + ' ';
        units.results.push_back(line.at("value_lost") > 0 ? 0 : 1);
      }
    }
    for (const auto& [opening, own] : scores)
      units.results.push_back(std::reduce(own.begin(), own.end()) / own.size());
    if (!of_games) return units;
    // Openings come from a file, or else from the seed.
    const std::string given =
        text_of(run.inputs, "contents of " + text_of(run.settings, "positions"));
    units.identity = run.command == "arena" && !given.empty()
                         ? given
                         : fmt::format("{} {}{}", text_of(run.settings, "seed"),
                                       text_of(run.settings, "opening_plies"),
                                       text_of(run.settings, "comparison.opening_plies"));
    return units;
  });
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
