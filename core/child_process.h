// Another program, spoken to in lines. No shell stands between: its words reach it as they are.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <sys/types.h>

#include "core/line_reader.h"

namespace mctsnet {

/// Splits at blanks, but not inside single or double quotes. Nothing else has a meaning. Throws
/// InputError on a quote that is never closed.
std::vector<std::string> command_words(std::string_view command);

class ChildProcess {
 public:
  /// The first word is a path, or a name on PATH. Standard error is shared. Throws InputError if
  /// it cannot be started. It works in `folder`, unless that is empty.
  explicit ChildProcess(std::vector<std::string> words, const std::filesystem::path& folder = {});
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  /// Ends its input, gives it a moment, and then kills it and whatever it has started.
  ~ChildProcess();

  /// If it has stopped reading, the text is lost, and `output` and `ending` say why.
  void write(std::string_view text) const;
  LineReader& output() { return reader_; }

  /// Such as "exited with status 3", once its output has ended.
  std::string ending() const;
  bool has_succeeded() const;

 private:
  struct Pipe {
    Pipe();
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    ~Pipe();

    int from = -1;
    int to = -1;
  };

  Pipe input_;
  Pipe output_;
  LineReader reader_{output_.from};
  pid_t child_ = 0;
};

}  // namespace mctsnet
