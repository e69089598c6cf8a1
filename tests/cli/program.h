// Runs the built program as a user would.
#pragma once

#include <chrono>
#include <csignal>
#include <filesystem>
#include <functional>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

#include <fcntl.h>
#include <nlohmann/json.hpp>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/json.h"
#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"

namespace mctsnet {

struct Ending {
  /// The exit status, or minus the signal.
  int status = 0;
  std::string out;
  std::string err;
};

/// A folder to work in.
class Shell : public ScratchFolder {
 public:
  /// No file that the program writes may grow past this, as on a full disk.
  rlim_t file_size_limit = RLIM_INFINITY;

  /// Words that go before the program's, such as mpirun's.
  std::vector<std::string> launcher;

  /// What the next programs find on standard input.
  void type(std::string_view text) const { write(".input", text); }

  /// `line` is split at spaces; `more` words may hold them.
  pid_t start(const std::string& line, std::vector<std::string> more = {}) const {
    std::vector<std::string> words = launcher;
    words.emplace_back(MCTSNET_PROGRAM);
    std::istringstream stream(line);
    for (std::string word; stream >> word;) words.push_back(word);
    words.insert(words.end(), more.begin(), more.end());
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    const pid_t child = fork();
    if (child != 0) return child;
    const rlimit limit{file_size_limit, file_size_limit};
    const auto send_to = [&](int descriptor, const char* name) {
      return dup2(open(output(getpid(), name).c_str(), O_WRONLY | O_CREAT, 0600), descriptor) >= 0;
    };
    unsetenv("MCTSNET_CACHE");
    dup2(open((path() / ".input").c_str(), O_RDONLY | O_CREAT, 0600), 0);
    if (chdir(path().c_str()) == 0 && send_to(1, "out") && send_to(2, "err") &&
        (file_size_limit == RLIM_INFINITY || setrlimit(RLIMIT_FSIZE, &limit) == 0)) {
      execv(arguments[0], arguments.data());
    }
    _exit(127);
  }

  Ending finish(pid_t child) const {
    int status = 0;
    waitpid(child, &status, 0);
    return {.status = WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status),
            .out = read(output(child, "out")),
            .err = read(output(child, "err"))};
  }

  Ending run(const std::string& line, std::vector<std::string> more = {}) const {
    return finish(start(line, std::move(more)));
  }

  /// The result of a run that must succeed.
  Json json(const std::string& line, std::vector<std::string> more = {}) const {
    const Ending ending = run(line + " --json", std::move(more));
    INFO(line << "\n" << ending.err);
    REQUIRE(ending.status == 0);
    return Json::parse(ending.out);
  }

  /// With status 2, and one line that names the cause.
  void check_refused(const std::string& line, const std::string& cause) const {
    const Ending ending = run(line + " --json");
    INFO(line << "\n" << ending.err);
    CHECK(ending.status == 2);
    CHECK(ending.out.empty());
    CHECK(std::ranges::count(ending.err, '\n') == 1);
    CHECK_THAT(ending.err, contains(cause));
  }

  std::string read(const std::filesystem::path& name) const {
    return std::filesystem::exists(path() / name) ? read_file(path() / name, 1 << 28) : "";
  }

  /// The whole lines of a JSON Lines file.
  std::vector<Json> lines(const std::string& name) const {
    std::vector<Json> parsed;
    std::istringstream stream(read(name));
    for (std::string line; std::getline(stream, line) && !stream.eof();) {
      parsed.push_back(Json::parse(line));
    }
    return parsed;
  }

  bool same_bytes(const std::string& first, const std::string& second) const {
    return !read(first).empty() && read(first) == read(second);
  }

  /// The limit only keeps a broken program from hanging the suite.
  static void wait_until(const std::function<bool()>& holds) {
    for (int waited_ms = 0; !holds(); waited_ms += 2) {
      if (waited_ms > 120'000) FAIL("what was waited for never happened");
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
  }

 private:
  std::filesystem::path output(pid_t child, const char* name) const {
    return path() / fmt::format(".{}.{}", child, name);
  }
};

}  // namespace mctsnet
