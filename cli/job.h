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
  /// Checks everything, and writes nothing.
  PreparedJob(const Command& command, ComposedConfig composed, std::vector<std::string> overrides,
              std::optional<std::filesystem::path> resumed = std::nullopt);

  /// From the config files or, with `resume=DIR`, from that folder.
  static PreparedJob compose_from(const Command& command, const ConfigRequest& request);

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
