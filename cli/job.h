// One run of one command, from its overrides to its folder.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "core/config/compose.h"
#include "core/run_folder.h"

namespace mctsnet::cli {

class PreparedJob {
 public:
  /// Composes and checks everything, and writes nothing. With `resume=DIR` among the overrides the
  /// config is that folder's, changed by the overrides that its run did not already have.
  PreparedJob(const Command& command, ConfigRequest request);

  const ComposedConfig& config() const { return config_; }
  bool is_resumed() const { return resumed_.has_value(); }
  /// Null means every core.
  std::optional<int> threads() const { return threads_; }

  /// In the folder that the config names.
  Outcome run() const;

  /// As one job of a sweep, going on from whatever `folder` holds.
  Outcome run_in_sweep(const std::filesystem::path& folder, int threads,
                       const std::filesystem::path& shared_folder) const;

 private:
  Outcome run_in(const Workplace& workplace, RunFolder::Opening opening) const;
  const Command* command_;
  std::vector<std::string> overrides_;
  std::optional<std::filesystem::path> resumed_;
  ComposedConfig config_;
  std::optional<int> threads_;
  Job job_;
};

}  // namespace mctsnet::cli
