// The result of a tower stage, kept for other runs whose tower stage would be the same. The first
// run to arrive trains it, and the others wait and then skip that stage.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "core/file_lock.h"
#include "nets/checkpoint.h"

namespace mctsnet {

class SharedTower {
 public:
  /// Waits while another run is training it. If none has, this run holds the lock until it
  /// publishes or ends.
  explicit SharedTower(std::filesystem::path file);

  bool is_published() const { return !lock_; }

  /// Copies the tower into the tensors of `tower`, and returns the metrics lines of its stage.
  std::string copy_into(const Checkpoint& tower, const GameSpec& spec) const;

  void publish(const Checkpoint& tower, const std::string& metrics_lines);

 private:
  std::filesystem::path file_;
  std::optional<FileLock> lock_;
};

}  // namespace mctsnet
