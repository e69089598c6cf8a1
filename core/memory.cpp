#include "core/memory.h"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <filesystem>
#include <fstream>
#include <string>

#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include "core/error.h"

namespace mctsnet {
namespace {

double status_bytes(const std::string& field) {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word;) {
    if (double kibibytes = 0; word == field && status >> kibibytes) return 1024 * kibibytes;
  }
  throw RunError("/proc/self/status has no {}", field);
}

}  // namespace

double available_bytes() {
  double least = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  if (rlimit space{}; getrlimit(RLIMIT_AS, &space) == 0)
    least = std::min(least, static_cast<double>(space.rlim_cur));
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const bool is_version_1 = line.find(":memory:/") != std::string::npos;
    if (!is_version_1 && !line.starts_with("0::/")) continue;
    // A batch system sets its limit on a group above the process's own.
    for (std::filesystem::path group = line.substr(line.find('/') + 1);;
         group = group.parent_path()) {
      std::ifstream file(is_version_1 ? "/sys/fs/cgroup/memory" / group / "memory.limit_in_bytes"
                                      : "/sys/fs/cgroup" / group / "memory.max");
      if (double limit = 0; file >> limit) least = std::min(least, limit);
      if (!group.has_relative_path()) break;
    }
  }
  return least;
}

MemoryWatch::MemoryWatch(double bytes, const std::function<void()>& on_excess)
    : thread_([=](const std::stop_token& stop) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any timer;
        while (!stop.stop_requested()) {
          double pages = 0;
          std::ifstream("/proc/self/statm") >> pages >> pages;
          if (pages * sysconf(_SC_PAGESIZE) > bytes) return on_excess();
          timer.wait_for(lock, stop, std::chrono::milliseconds(20), [] { return false; });
        }
      }) {}

double allocated_bytes() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

double peak_bytes_of(const std::function<void()>& work) {
  malloc_trim(0);
  if (!(std::ofstream("/proc/self/clear_refs") << "5" << std::flush)) {
    throw RunError("cannot reset the peak of memory through /proc/self/clear_refs");
  }
  const double before = status_bytes("VmRSS:");
  work();
  return status_bytes("VmHWM:") - before;
}

}  // namespace mctsnet
