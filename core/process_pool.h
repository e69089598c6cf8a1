// Work in child processes, so that a crash takes nothing else with it.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace mctsnet {

struct ProcessTask {
  /// The share of the pool's cores that it takes.
  int cores = 1;
  /// Runs in a fork of this process, and returns its exit status.
  std::function<int()> work;
  /// Earlier tasks that must have succeeded.
  std::vector<int> needs;
};

/// Starts the tasks in order, as cores come free and their needs are met, and tells `on_end` of
/// each one's index and, if it failed, how. The caller must have no other thread. An interrupt is
/// passed on to the children, and Interrupted is thrown once they have ended.
void run_in_processes(const std::vector<ProcessTask>& tasks, int cores,
                      const std::function<void(int, const std::optional<std::string>&)>& on_end);

}  // namespace mctsnet
