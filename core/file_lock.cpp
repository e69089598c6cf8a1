#include "core/file_lock.h"

#include <cerrno>
#include <chrono>
#include <system_error>
#include <thread>

#include <fcntl.h>
#include <spdlog/spdlog.h>
#include <sys/file.h>
#include <unistd.h>

#include "core/error.h"
#include "core/interrupt.h"

namespace mctsnet {

FileLock::FileLock(const std::filesystem::path& path) : path_(path) {
  std::error_code error;
  if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path(), error);
  if (error) throw RunError("{}: cannot write: {}", path.parent_path().string(), error.message());
  descriptor_ = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor_ < 0) {
    throw RunError("{}: cannot write: {}", path.string(), std::generic_category().message(errno));
  }
}

FileLock::~FileLock() { close(descriptor_); }

bool FileLock::try_lock() {
  if (flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return true;
  if (errno == EWOULDBLOCK) return false;
  throw RunError("{}: cannot lock: {}", path_.string(), std::generic_category().message(errno));
}

void FileLock::lock() {
  if (try_lock()) return;
  spdlog::info("waiting for another process, which holds {}", path_.string());
  do {
    stop_if_interrupted();
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  } while (!try_lock());
}

}  // namespace mctsnet
