#include "core/run_folder.h"

#include <nlohmann/json.hpp>

#include "core/config/compose.h"
#include "core/error.h"
#include "core/files.h"

namespace mctsnet {
namespace {

namespace fs = std::filesystem;

constexpr const char* kLockFile = ".lock";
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

RunFolder::RunFolder(const fs::path& path, Opening opening) : path_(path) {
  // Before the lock, so as to leave no file in somebody's folder; and after it, against a race.
  if (opening == Opening::kNew) refuse_used_folder(path);
  if (!lock_.emplace(path / kLockFile).try_lock()) {
    throw InputError("{}: another process is running there", path.string());
  }
  if (opening == Opening::kNew) refuse_used_folder(path);
  for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
    if (entry.path().extension() == ".partial") fs::remove(entry.path());  // Of a killed run.
  }
}

void RunFolder::begin(const std::string& command, const Config& config,
                      const std::vector<std::string>& overrides, const Json& facts) const {
  Json record{{"format_version", kFormatVersion}, {"command", command}};
  record.update(facts);
  if (fs::exists(path_ / kRecordFile)) {
    // The first start's facts stand, and each later one adds its own.
    record = read_json_file(path_ / kRecordFile);
    record["resumed"].push_back(facts);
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
  RunRecord run{.command = record["command"].text(), .config = read_yaml("config.yaml")};
  for (const Config& item : read_yaml("overrides.yaml").items())
    run.overrides.push_back(item.text());
  return run;
}

}  // namespace mctsnet
