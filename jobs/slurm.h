// `hydra/launcher=slurm`: the jobs of a sweep or a plan as job arrays. See docs/scaling.md.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/config/config.h"

namespace mctsnet {

class SlurmLauncher {
 public:
  /// From `hydra.launcher`. Empty if the jobs are to run on this machine.
  static std::optional<SlurmLauncher> read(const Config& launcher);

  int cpus_per_task() const { return cpus_per_task_; }
  bool waits() const { return waits_; }
  bool holds_gpus() const { return holds_gpus_; }

  /// Where a sweep's tickets and logs are.
  static std::filesystem::path folder_in(const std::filesystem::path& sweep) {
    return sweep / "slurm";
  }
  /// Task N runs `mctsnet --ticket` on this file.
  static std::filesystem::path ticket_in(const std::filesystem::path& sweep, int job);

  /// A task that runs out of time queues again only after this, since it would else start over.
  static void note_advance(std::filesystem::path ticket);

  /// Throws InputError if an array of the last submission has not ended, and RunError if Slurm does
  /// not say.
  static void refuse_queued(const std::filesystem::path& sweep);

  /// An array for each of the `waves`, or several for a large one, which starts once the one before
  /// has ended. Returns the last one's number: at once or, if it waits, when that has ended.
  std::string submit(const std::filesystem::path& sweep,
                     const std::vector<std::vector<int>>& waves) const;

 private:
  explicit SlurmLauncher(const Config& launcher);

  /// For sbatch, each one word.
  std::vector<std::string> options_;
  std::string throttle_;
  int cpus_per_task_;
  int most_restarts_;
  bool waits_;
  bool holds_gpus_ = false;
};

}  // namespace mctsnet
