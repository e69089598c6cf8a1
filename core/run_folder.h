// The folder in which one run keeps its config, its log and its results. See docs/formats.md.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/config/config.h"
#include "core/file_lock.h"
#include "core/json.h"

namespace mctsnet {

/// Makes `wanted`, or the first of `wanted`-2, `wanted`-3 .. that nobody has made. Two processes
/// never get the same one.
std::filesystem::path make_fresh_folder(const std::filesystem::path& wanted);

/// Throws InputError if writing a new run to `path` could overwrite something.
void refuse_used_folder(const std::filesystem::path& path);

class RunFolder {
 public:
  static constexpr int kFormatVersion = 1;
  static constexpr const char* kConfigFolder = ".hydra";
  static constexpr const char* kRecordFile = "run.json";
  static constexpr const char* kMetricsFile = "metrics.jsonl";
  /// Written last, so it also says that the run finished.
  static constexpr const char* kResultFile = "result.json";
  /// In the folder that holds a sweep's runs.
  static constexpr const char* kSweepFile = "sweep.json";

  enum class Opening { kNew, kExisting };

  /// Holds the folder against other processes. Throws InputError if one has it, or if a new run
  /// would overwrite something.
  RunFolder(const std::filesystem::path& path, Opening opening);

  const std::filesystem::path& path() const { return path_; }

  /// Saves the config, the overrides and `facts` about the program and the machine.
  void begin(const std::string& command, const Config& config,
             const std::vector<std::string>& overrides, const Json& facts) const;
  void finish(const Json& result) const;

 private:
  std::filesystem::path path_;
  std::optional<FileLock> lock_;
};

/// What a run folder says of its run.
struct RunRecord {
  std::string command;
  Config config;
  std::vector<std::string> overrides;
};

/// Throws InputError if `folder` holds no run, or one of a later format.
RunRecord read_run_record(const std::filesystem::path& folder);

}  // namespace mctsnet
