#include "core/child_process.h"

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <system_error>
#include <thread>
#include <utility>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/error.h"

namespace mctsnet {
namespace {

void close_end(int& descriptor) {
  if (descriptor >= 0) close(std::exchange(descriptor, -1));
}

/// Waits up to a second. The child is not reaped, so its number stays its own.
siginfo_t await_exit(pid_t child) {
  siginfo_t status{};
  for (int waited_ms = 0; waited_ms < 1000; waited_ms += 2) {
    if (waitid(P_PID, child, &status, WEXITED | WNOHANG | WNOWAIT) != 0 || status.si_pid != 0)
      break;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return status;
}

}  // namespace

std::vector<std::string> command_words(std::string_view command) {
  std::vector<std::string> words;
  bool is_in_word = false;
  char quote = 0;
  for (const char letter : command) {
    if (quote == 0 && (letter == ' ' || letter == '\t')) {
      is_in_word = false;
      continue;
    }
    if (!std::exchange(is_in_word, true)) words.emplace_back();
    if (quote == 0 ? letter == '"' || letter == '\'' : letter == quote) {
      quote = quote == 0 ? letter : '\0';
    } else {
      words.back() += letter;
    }
  }
  if (quote != 0) throw InputError("the command {} has a quote that is never closed", command);
  return words;
}

ChildProcess::Pipe::Pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw RunError("cannot make a pipe: {}", std::generic_category().message(errno));
  }
  from = ends[0];
  to = ends[1];
}

ChildProcess::Pipe::~Pipe() {
  close_end(from);
  close_end(to);
}

ChildProcess::ChildProcess(std::vector<std::string> words, const std::filesystem::path& folder) {
  check(!words.empty(), "a command names a program");
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t index = 0; index < words.size(); ++index) arguments[index] = words[index].data();

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, input_.from, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, output_.to, STDOUT_FILENO);
  if (!folder.empty()) posix_spawn_file_actions_addchdir_np(&files, folder.c_str());
  // In a group of its own, so that a wrapper script's children can be ended with it.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t every_signal;
  sigfillset(&every_signal);
  posix_spawnattr_setsigdefault(&attributes, &every_signal);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
  const int error =
      posix_spawnp(&child_, arguments[0], &files, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) {
    throw InputError("cannot start '{}': {}", words[0], std::generic_category().message(error));
  }
  close_end(input_.from);
  close_end(output_.to);
  fcntl(input_.to, F_SETFL, O_NONBLOCK);  // A child that never reads must not hold this process.
  std::signal(SIGPIPE, SIG_IGN);          // Nor may one that has died kill it.
}

ChildProcess::~ChildProcess() {
  close_end(input_.to);
  await_exit(child_);
  kill(-child_, SIGKILL);
  waitpid(child_, nullptr, 0);
}

void ChildProcess::write(std::string_view text) const {
  while (!text.empty()) {
    const ssize_t written = ::write(input_.to, text.data(), text.size());
    if (written <= 0) return;
    text.remove_prefix(written);
  }
}

bool ChildProcess::has_succeeded() const {
  const siginfo_t status = await_exit(child_);
  return status.si_pid != 0 && status.si_code == CLD_EXITED && status.si_status == 0;
}

std::string ChildProcess::ending() const {
  const siginfo_t status = await_exit(child_);
  if (status.si_pid == 0) return "closed the connection";
  return fmt::format("{} {}",
                     status.si_code == CLD_EXITED ? "exited with status" : "was killed by signal",
                     status.si_status);
}

}  // namespace mctsnet
