// How much memory this process has and may have, as Linux and glibc tell it.
#pragma once

#include <functional>
#include <thread>

namespace mctsnet {

inline constexpr double kGigabyte = 1e9;

/// The machine's memory, or the limit of the control group or of `ulimit -v` if that is less.
double available_bytes();

/// Allocated and not yet freed, by any thread.
double allocated_bytes();

/// How far `work` raises the resident set at its peak. Throws RunError if the system does not say.
double peak_bytes_of(const std::function<void()>& work);

/// While it lives, a thread watches the resident set, and calls `on_excess` once if that passes
/// `bytes`. The kernel would kill the process without a word.
class MemoryWatch {
 public:
  MemoryWatch(double bytes, const std::function<void()>& on_excess);

 private:
  std::jthread thread_;
};

}  // namespace mctsnet
