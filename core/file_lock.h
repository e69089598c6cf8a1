#pragma once

#include <filesystem>

namespace mctsnet {

/// An exclusive lock between processes, which the system releases however its holder ends.
class FileLock {
 public:
  /// Makes the file if need be, and does not lock it yet. Throws RunError.
  explicit FileLock(const std::filesystem::path& path);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

  /// False if another holds it.
  bool try_lock();
  /// Waits for it, saying so. Stops on an interrupt.
  void lock();

 private:
  std::filesystem::path path_;
  int descriptor_;
};

}  // namespace mctsnet
