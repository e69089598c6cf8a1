#include "core/process_pool.h"

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <list>
#include <map>
#include <numeric>
#include <system_error>
#include <thread>

#ifdef __linux__
#include <sys/prctl.h>
#endif
#include <sys/wait.h>
#include <unistd.h>

#include "core/error.h"
#include "core/interrupt.h"

namespace mctsnet {
namespace {

/// -1 if the system refuses.
pid_t start(const ProcessTask& task) {
  std::fflush(nullptr);  // Or the child would write the parent's buffers again.
  const pid_t parent = getpid();
  const pid_t child = fork();
  if (child != 0) return child;
#ifdef __linux__
  // An orphan would hold its folder against the next attempt.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  const int status = getppid() == parent ? task.work() : 1;
  std::fflush(nullptr);
  _exit(status);
}

std::optional<std::string> failure_of(int status) {
  if (WIFSIGNALED(status)) return fmt::format("killed by signal {}", WTERMSIG(status));
  if (WEXITSTATUS(status) != 0) return fmt::format("exit status {}", WEXITSTATUS(status));
  return std::nullopt;
}

}  // namespace

void run_in_processes(const std::vector<ProcessTask>& tasks, int cores,
                      const std::function<void(int, const std::optional<std::string>&)>& on_end) {
  std::signal(SIGCHLD, SIG_DFL);  // If a parent left it ignored, no status would ever arrive.
  std::map<pid_t, int> running;
  std::list<int> waiting(tasks.size());
  std::iota(waiting.begin(), waiting.end(), 0);
  std::map<int, bool> has_succeeded;
  const auto end = [&](int task, const std::optional<std::string>& failure) {
    has_succeeded[task] = !failure;
    on_end(task, failure);
  };
  const auto is_ready = [&](int task) {
    return std::ranges::all_of(tasks[task].needs,
                               [&](int need) { return has_succeeded.contains(need); });
  };
  bool stopping = false;
  while (!running.empty() || (!stopping && !waiting.empty())) {
    if (!stopping && interrupt_requested()) {
      stopping = true;
      for (const auto& [child, task] : running) kill(child, SIGTERM);
    }
    int status = 0;
    const auto next = stopping ? waiting.end() : std::ranges::find_if(waiting, is_ready);
    if (next != waiting.end() && (running.empty() || tasks[*next].cores <= cores)) {
      const int task = *next;
      waiting.erase(next);
      if (!std::ranges::all_of(tasks[task].needs, [&](int need) { return has_succeeded[need]; })) {
        end(task, "what it needs has failed");
      } else if (const pid_t child = start(tasks[task]); child > 0) {
        running[child] = task;
        cores -= tasks[task].cores;
      } else {
        end(task, "cannot start: " + std::generic_category().message(errno));
      }
    } else if (const auto ended = running.extract(waitpid(-1, &status, WNOHANG))) {
      cores += tasks[ended.mapped()].cores;
      if (!stopping) end(ended.mapped(), failure_of(status));
    } else {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
  }
  stop_if_interrupted();
}

}  // namespace mctsnet
