#include "core/run_folder.h"

#include <cmath>

#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "core/config/compose.h"
#include "core/config/frozen.h"
#include "core/error.h"
#include "core/files.h"
#include "core/migration.h"

namespace mctsnet {
namespace {

namespace fs = std::filesystem;

constexpr const char* kLockFile = ".lock";
constexpr const char* kOriginsFile = "origins.json";
constexpr std::size_t kMaxConfigBytes = 1 << 20;

/// A run that was killed before it wrote its record has left nothing worth keeping.
bool holds_anything(const fs::path& folder) {
  const bool was_begun_here = fs::exists(folder / kLockFile);
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename().string();
    const bool is_scaffolding =
        name == kLockFile || name == RunFolder::kConfigFolder || name.ends_with(".partial");
    if (!was_begun_here || !is_scaffolding) return true;
  }
  return false;
}

/// But not in the folders of other runs, or of data sets, that a user has put there.
void remove_partial_files_of_run(const fs::path& folder) {
  for (const char* own : {".", RunFolder::kConfigFolder, "dagger", "pool", "rounds", "snapshots"})
    remove_partial_files(folder / own);
  std::error_code absent;
  for (const fs::directory_entry& row : fs::directory_iterator(folder / "rows", absent))
    remove_partial_files(row.path());
}

}  // namespace

void refuse_used_folder(const fs::path& path) {
  std::error_code missing;
  if (!fs::exists(path, missing)) return;
  if (!fs::is_directory(path)) throw InputError("{}: not a folder", path.string());
  if (holds_anything(path)) {
    throw InputError("{}: already holds files; name another folder{}", path.string(),
                     fs::exists(path / RunFolder::kMetricsFile)
                         ? ", or go on with its training by resume=" + path.string()
                         : "");
  }
}

fs::path make_fresh_folder(const fs::path& wanted) {
  std::error_code error;
  if (wanted.has_parent_path()) fs::create_directories(wanted.parent_path(), error);
  for (int attempt = 1; !error; ++attempt) {
    fs::path folder =
        attempt == 1 ? wanted : fs::path(fmt::format("{}-{}", wanted.string(), attempt));
    if (fs::create_directory(folder, error)) return folder;
  }
  throw RunError("{}: cannot write: {}", wanted.string(), error.message());
}

void set_aside(const fs::path& folder) {
  const RunFolder held(folder, RunFolder::Opening::kExisting);
  const fs::path own = (folder / "").parent_path();
  const fs::path place = make_fresh_folder(own.parent_path() / ".outdated" / own.filename());
  fs::rename(own, place);
  spdlog::info("{} is from another config or other inputs, and is kept as {}", own.string(),
               place.string());
}

RunFolder::RunFolder(const fs::path& path, Opening opening) : path_(path) {
  // Before the lock, so as to leave no file in somebody's folder; and after it, against a race.
  if (opening == Opening::kNew) refuse_used_folder(path);
  if (!lock_.emplace(path / kLockFile).try_lock()) {
    throw InputError("{}: another process is running there", path.string());
  }
  if (opening == Opening::kNew) refuse_used_folder(path);
  remove_partial_files_of_run(path);
}

void RunFolder::begin(const std::string& command, const Config& config,
                      const std::vector<std::string>& overrides, const Inputs& inputs,
                      const Json& facts) const {
  Json record{{"format_version", kFormatVersion},
              {"command", command},
              {"result_version", kResultVersion},
              {"inputs", inputs}};
  record.update(facts);
  if (fs::exists(path_ / kRecordFile)) {
    // The first start's facts stand, and each later one adds its own.
    record = read_json_file(path_ / kRecordFile);
    record["resumed"].push_back(facts);
    // An input that only the first start reads, such as `init`, stays.
    if (record.contains("inputs")) record["inputs"].update(Json(inputs));
  } else {
    write_file(path_ / kConfigFolder / kOriginsFile, json_text(origins_of(config)) + '\n');
  }
  fs::remove(path_ / kResultFile);
  write_file(path_ / kConfigFolder / "config.yaml", to_yaml(config));
  write_file(path_ / kConfigFolder / "overrides.yaml",
             to_yaml(Config::from_json(overrides, "the command line")));
  write_file(path_ / kRecordFile, json_text(record, 2) + '\n');
}

void RunFolder::finish(const Json& result) const {
  write_file(path_ / kResultFile, json_text(result, 2) + '\n');
}

RunRecord read_run_record(const fs::path& folder) {
  const fs::path file = folder / RunFolder::kRecordFile;
  if (std::error_code missing; !fs::exists(file, missing)) {
    throw InputError("{}: not a run folder: it has no {}", folder.string(), RunFolder::kRecordFile);
  }
  const Config record = Config::from_json(read_json_file(file), file.string());
  record["format_version"].integer(1, RunFolder::kFormatVersion);

  const auto read_yaml = [&](const char* name) {
    const fs::path path = folder / RunFolder::kConfigFolder / name;
    const std::string text = read_text_file(path, kMaxConfigBytes);
    try {
      return Config::from_json(Config::from_yaml(text).to_json(), path.string());
    } catch (const InputError& error) {
      throw InputError("{}: {}", path.string(), error.what());
    }
  };
  RunRecord run{.command = record["command"].text(), .config = migrate(read_yaml("config.yaml"))};
  for (const Config& item : read_yaml("overrides.yaml").items())
    run.overrides.push_back(item.text());
  if (record.has("inputs")) {
    run.inputs.emplace();
    for (const auto& [name, digest] : record["inputs"].entries())
      (*run.inputs)[name] = digest.text();
  }
  run.is_of_first_release = !record.has("result_version");
  run.result_version = run.is_of_first_release ? released_result_version(run.config)
                                               : record["result_version"].integer(1, 1'000'000);
  return run;
}

void add_cpu_seconds(const fs::path& folder, double seconds) {
  Json record = read_json_file(folder / RunFolder::kRecordFile);
  record["cpu_seconds"] = std::round(10 * (record.value("cpu_seconds", 0.0) + seconds)) / 10;
  write_file(folder / RunFolder::kRecordFile, json_text(record, 2) + '\n');
}

void record_inputs(const fs::path& folder, const Inputs& inputs) {
  Json record = read_json_file(folder / RunFolder::kRecordFile);
  record["inputs"] = inputs;
  write_file(folder / RunFolder::kRecordFile, json_text(record, 2) + '\n');
}

Config with_first_origins(const Config& config, const fs::path& folder) {
  const fs::path file = folder / RunFolder::kConfigFolder / kOriginsFile;
  return fs::exists(file) ? with_origins(config, read_json_file(file)) : config;
}

}  // namespace mctsnet
