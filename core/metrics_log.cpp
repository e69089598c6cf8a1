#include "core/metrics_log.h"

#include <bit>
#include <ctime>
#include <sstream>

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/files.h"
#include "core/run_folder.h"
#include "core/tensorboard.h"

namespace mctsnet {
namespace {

/// TensorBoard reads them in order of name, in which "0." comes before "00".
std::string events_name(int number) {
  return fmt::format("events.out.tfevents.{:0{}}.mctsnet", number, number == 0 ? 1 : 6);
}

void flatten(const Json& value, const std::string& tag,
             std::vector<std::pair<std::string, float>>& scalars) {
  if (value.is_number()) scalars.emplace_back(tag, value.get<float>());
  if (value.is_object()) {
    for (const auto& [key, inner] : value.items()) {
      flatten(inner, fmt::format("{}/{}", tag, key), scalars);
    }
  }
  // A chart for every simulation count would bury the others: 0, 1, 2, 4 .. and the last will do.
  for (std::size_t index = 0; value.is_array() && index < value.size(); ++index) {
    if (std::popcount(index) <= 1 || index + 1 == value.size()) {
      flatten(value[index], fmt::format("{}/{}", tag, index), scalars);
    }
  }
}

std::string event_of(const Json& line) {
  std::vector<std::pair<std::string, float>> scalars;
  for (const auto& [key, value] : line.items()) {
    if (key != "step" && key != "time") flatten(value, key, scalars);
  }
  return tensorboard_scalars(line.value("time", 0.0), line.value("step", std::int64_t{0}), scalars);
}

}  // namespace

std::string MetricsLog::read(const std::filesystem::path& folder, std::int64_t bytes) {
  constexpr std::size_t kMaxBytes = std::size_t{4} << 30;
  std::string lines = bytes > 0 ? read_file(folder / RunFolder::kMetricsFile, kMaxBytes) : "";
  if (std::ssize(lines) < bytes) {
    throw InputError("{}: shorter than it was at the checkpoint",
                     (folder / RunFolder::kMetricsFile).string());
  }
  lines.resize(bytes);
  return lines;
}

MetricsLog::MetricsLog(const std::filesystem::path& folder, const std::string& earlier_lines)
    : folder_(folder), bytes_(std::ssize(earlier_lines)) {
  int number = 0;
  while (std::filesystem::exists(folder / events_name(number))) ++number;
  events_file_ = folder / events_name(number);

  std::string events;
  std::int64_t next_step = 0;
  std::istringstream lines(earlier_lines);
  for (std::string text; std::getline(lines, text);) {
    const Json line = parse_json(text, (folder / RunFolder::kMetricsFile).string());
    if (number == 0) events += event_of(line);
    if (number > 0) next_step = line.value("step", std::int64_t{0}) + 1;
  }
  write_file(folder / RunFolder::kMetricsFile, earlier_lines);
  write_file(events_file_,
             tensorboard_header(static_cast<double>(std::time(nullptr)), next_step) + events);
}

void MetricsLog::write(Json line) {
  line["time"] = std::time(nullptr);
  const std::string text = line.dump() + '\n';
  append_to_file(folder_ / RunFolder::kMetricsFile, text);
  append_to_file(events_file_, event_of(line));
  bytes_ += std::ssize(text);
}

}  // namespace mctsnet
