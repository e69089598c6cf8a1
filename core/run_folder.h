// The folder in which one run keeps its config, its log and its results. See docs/formats.md.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/config/config.h"
#include "core/file_lock.h"
#include "core/fingerprint.h"
#include "core/json.h"

namespace mctsnet {

/// Makes `wanted`, or the first of `wanted`-2, `wanted`-3 .. that nobody has made. Two processes
/// never get the same one.
std::filesystem::path make_fresh_folder(const std::filesystem::path& wanted);

/// Throws InputError if writing a new run to `path` could overwrite something.
void refuse_used_folder(const std::filesystem::path& path);

/// Moves an outdated run into `.outdated` beside it, where reports do not look, and says so.
/// Throws InputError if it is still running.
void set_aside(const std::filesystem::path& folder);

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

  /// Saves the config, the overrides, the inputs and `facts` about the program and the machine.
  void begin(const std::string& command, const Config& config,
             const std::vector<std::string>& overrides, const Inputs& inputs,
             const Json& facts) const;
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
  /// Empty if release 0.1.0 made it, which recorded none.
  std::optional<Inputs> inputs;
  int result_version = kResultVersion;
  bool is_of_first_release = false;

  std::string fingerprint(const std::vector<std::string>& free_keys = {}) const {
    return mctsnet::fingerprint(config, inputs.value_or(Inputs()), result_version, free_keys);
  }
};

/// Throws InputError if `folder` holds no run, or one of a later format.
RunRecord read_run_record(const std::filesystem::path& folder);

/// To those of the run's earlier starts.
void add_cpu_seconds(const std::filesystem::path& folder, double seconds);

/// Gives a run that recorded no inputs those that it is known to have had.
void record_inputs(const std::filesystem::path& folder, const Inputs& inputs);

/// `config`, with each value that no override has set said to come from where the run first had it.
Config with_first_origins(const Config& config, const std::filesystem::path& folder);

}  // namespace mctsnet
