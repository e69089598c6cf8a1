#include "core/metrics_log.h"

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/files.h"

namespace mctsnet {

MetricsLog::MetricsLog(const std::filesystem::path& folder, std::int64_t bytes)
    : path_(folder / "metrics.jsonl"), bytes_(bytes) {
  constexpr std::size_t kMaxBytes = std::size_t{4} << 30;
  std::string kept = bytes > 0 ? read_file(path_, kMaxBytes) : "";
  if (std::ssize(kept) < bytes) {
    throw InputError("{}: shorter than it was at the checkpoint", path_.string());
  }
  kept.resize(bytes);
  write_file(path_, kept);
}

void MetricsLog::write(const Json& line) {
  const std::string text = line.dump() + '\n';
  append_to_file(path_, text);
  bytes_ += std::ssize(text);
}

}  // namespace mctsnet
