// One run of one command, from its overrides to its folder.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/config/compose.h"
#include "core/run_folder.h"
#include "jobs/command.h"
#include "nets/device.h"

namespace mctsnet {

class PreparedJob {
 public:
  /// Checks everything, and writes nothing.
  PreparedJob(const Command& command, Config config, std::vector<std::string> overrides,
              const Hardware& chosen,
              const std::optional<std::filesystem::path>& resumed = std::nullopt);

  /// Null means every core.
  std::optional<int> threads() const { return threads_; }

  /// Whether `folder` holds a run that this job would not make today.
  bool is_outdated(const std::filesystem::path& folder) const;

  /// With no folder, if `folder` is empty.
  Outcome run(const std::filesystem::path& folder, RunFolder::Opening opening) const;

  /// As one job of many, going on from what `folder` holds.
  Outcome run_or_resume(const std::filesystem::path& folder, int threads,
                        const std::optional<std::filesystem::path>& shared_folder) const;

 private:
  Outcome run_with(int threads, const std::function<Outcome(ThreadPool&)>& work) const;
  Outcome run_in(const Workplace& workplace, RunFolder::Opening opening) const;

  const Command* command_;
  std::vector<std::string> overrides_;
  Config config_;
  std::optional<int> threads_;
  Job job_;
  Inputs inputs_;
  std::filesystem::file_time_type inputs_changed_;
};

/// From the config files and in the folder that they name or, with `resume=DIR`, from and in that.
Outcome run_single_job(const Command& command, const ConfigRequest& request);

}  // namespace mctsnet
