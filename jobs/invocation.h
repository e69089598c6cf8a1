#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "jobs/slurm.h"

namespace mctsnet {

/// What the command line says beside a job's config, for a command that starts further jobs.
struct Invocation {
  std::vector<std::filesystem::path> search_path;
  /// Empty for this machine.
  std::optional<SlurmLauncher> launcher;
  /// If set, it is called when memory is nearly full, and the process is not ended.
  std::function<void()> on_out_of_memory;
};

inline Invocation& invocation() {
  static Invocation own;
  return own;
}

}  // namespace mctsnet
