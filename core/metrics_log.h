#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "core/json.h"

namespace mctsnet {

/// A run's `metrics.jsonl`, an object a line, and the same numbers as TensorBoard events.
class MetricsLog {
 public:
  /// The first `bytes` of the folder's log. What follows them was written after the last checkpoint
  /// of a run that was killed, and the resumed run will write it again.
  static std::string read(const std::filesystem::path& folder, std::int64_t bytes);

  /// Cuts the log back to `earlier_lines`. The events go on in a further file, since a running
  /// TensorBoard never reads one again.
  MetricsLog(const std::filesystem::path& folder, const std::string& earlier_lines);

  /// `line` needs a `step`, and is given a `time`. It is on disk when this returns.
  void write(Json line);

  std::int64_t bytes() const { return bytes_; }

 private:
  std::filesystem::path folder_;
  std::filesystem::path events_file_;
  std::int64_t bytes_;
};

}  // namespace mctsnet
