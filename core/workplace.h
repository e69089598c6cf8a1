#pragma once

#include <filesystem>
#include <optional>

#include "core/thread_pool.h"

namespace mctsnet {

/// What a job is given to work with.
struct Workplace {
  ThreadPool& pool;
  /// Empty for a command that keeps no folder.
  std::filesystem::path folder;
  /// In a sweep, where its jobs leave things for one another.
  std::optional<std::filesystem::path> shared_folder;
};

}  // namespace mctsnet
