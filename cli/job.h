// One run of one command, from its overrides to its folder.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "core/config/compose.h"

namespace mctsnet::cli {

class PreparedJob {
 public:
  /// Composes and checks everything, and writes nothing. With `resume=DIR` among the overrides the
  /// config is that folder's, changed by the overrides that its run did not already have.
  PreparedJob(const Command& command, ConfigRequest request);

  const ComposedConfig& config() const { return config_; }
  /// Null means every core.
  std::optional<int> threads() const { return threads_; }

  /// In the folder that the config names.
  Outcome run() const;

  /// In `folder`, going on from what is there, with `cores` threads unless the config says.
  Outcome run_in(const std::filesystem::path& folder, bool goes_on, int cores) const;

 private:
  const Command* command_;
  std::vector<std::string> overrides_;
  std::optional<std::filesystem::path> resumed_;
  ComposedConfig config_;
  std::optional<int> threads_;
  Job job_;
};

}  // namespace mctsnet::cli
