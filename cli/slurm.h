// `hydra/launcher=slurm`: the jobs of a sweep as a job array. See docs/scaling.md.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/config/config.h"

namespace mctsnet::cli {

class SlurmLauncher {
 public:
  /// From `hydra.launcher`. Empty if the jobs are to run on this machine.
  static std::optional<SlurmLauncher> read(const Config& launcher);

  int cpus_per_task() const { return cpus_per_task_; }
  bool waits() const { return waits_; }

  /// Where a sweep's tickets and logs are.
  static std::filesystem::path folder_in(const std::filesystem::path& sweep) {
    return sweep / "slurm";
  }
  /// Task N runs `mctsnet --ticket` on this file.
  static std::filesystem::path ticket_in(const std::filesystem::path& sweep, int job);

  /// Throws InputError if the array that was last submitted for the sweep has not ended.
  static void refuse_queued(const std::filesystem::path& sweep);

  /// Returns the array's number: at once or, if it waits, when the array has ended.
  std::string submit(const std::filesystem::path& sweep, const std::vector<int>& jobs) const;

 private:
  explicit SlurmLauncher(const Config& launcher);

  /// For sbatch, each one word.
  std::vector<std::string> options_;
  std::string throttle_;
  int cpus_per_task_;
  int most_restarts_;
  bool waits_;
};

}  // namespace mctsnet::cli
