#include "core/process_pool.h"

#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <map>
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
  int next = 0;
  bool stopping = false;
  while (!running.empty() || (!stopping && next < std::ssize(tasks))) {
    if (!stopping && interrupt_requested()) {
      stopping = true;
      for (const auto& [child, task] : running) kill(child, SIGTERM);
    }
    int status = 0;
    if (!stopping && next < std::ssize(tasks) && (running.empty() || tasks[next].cores <= cores)) {
      if (const pid_t child = start(tasks[next]); child > 0) {
        running[child] = next;
        cores -= tasks[next].cores;
      } else {
        on_end(next, "cannot start: " + std::generic_category().message(errno));
      }
      ++next;
    } else if (const auto ended = running.extract(waitpid(-1, &status, WNOHANG))) {
      cores += tasks[ended.mapped()].cores;
      if (!stopping) on_end(ended.mapped(), failure_of(status));
    } else {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
  }
  stop_if_interrupted();
}

}  // namespace mctsnet
