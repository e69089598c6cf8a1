#pragma once

#include <cstdint>
#include <filesystem>

#include "core/json.h"

namespace mctsnet {

/// A run's `metrics.jsonl`: an object a line, each with its `step`.
class MetricsLog {
 public:
  /// Keeps the first `bytes` of what is there and drops the rest, which a killed run wrote after
  /// its last checkpoint and a resumed one will write again.
  MetricsLog(const std::filesystem::path& folder, std::int64_t bytes);

  /// On disk when this returns.
  void write(const Json& line);

  std::int64_t bytes() const { return bytes_; }

 private:
  std::filesystem::path path_;
  std::int64_t bytes_;
};

}  // namespace mctsnet
