#pragma once

#include <cstdint>
#include <mutex>
#include <string>

#include "core/ranks.h"
#include "core/stopwatch.h"

namespace mctsnet {

/// "42s", "3m07s" or "1h05m".
std::string format_duration(double seconds);

/// For processes that share a terminal, whose redrawn lines would overwrite one another.
void show_progress_as_log_lines();

/// Shows on standard error how far some work is and how long is left: one line redrawn on a
/// terminal, otherwise a log line every ten seconds. Quick work shows nothing. Thread-safe.
class Progress {
 public:
  /// `done` units were finished earlier, and do not count towards the rate.
  Progress(std::string title, std::int64_t total, std::int64_t done = 0);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void advance(std::int64_t units = 1);
  /// Of work that the ranks share, taking the others to have done as much.
  void advance_shared(std::int64_t units = 1) { advance(units * rank_count()); }

 private:
  std::string title_;
  std::int64_t total_;
  std::int64_t done_;
  std::int64_t done_at_start_;
  bool on_terminal_;
  Stopwatch watch_;
  double shown_at_ = 0;
  std::mutex mutex_;
};

}  // namespace mctsnet
