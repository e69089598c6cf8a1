// Lines from a terminal or a pipe, with waits that Ctrl-C and a time limit can end.
#pragma once

#include <cstddef>
#include <limits>
#include <string>

namespace mctsnet {

class LineReader {
 public:
  static constexpr std::size_t kMaxLineBytes = 1 << 16;

  enum class Result {
    kLine,
    /// The line passed kMaxLineBytes. The next read goes on after its end.
    kTooLong,
    kEnd,
    kTimeUp,
  };

  explicit LineReader(int descriptor) : descriptor_(descriptor) {}

  /// Leaves the line, without its "\n" or "\r\n", in `line`. Throws Interrupted.
  Result read(std::string& line, double seconds = std::numeric_limits<double>::infinity());

  /// Whether there is more to read, or the end, within so long.
  bool awaits(int milliseconds);

 private:
  void receive(int milliseconds);

  int descriptor_;
  std::string received_;
  bool has_ended_ = false;
  bool skips_line_ = false;
};

}  // namespace mctsnet
