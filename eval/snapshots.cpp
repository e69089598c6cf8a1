#include "eval/snapshots.h"

#include <algorithm>
#include <charconv>
#include <limits>
#include <optional>

#include <nlohmann/json.hpp>

#include "core/config/config.h"
#include "core/error.h"

namespace mctsnet {
namespace {

namespace fs = std::filesystem;

/// The N of step-N.safetensors.
std::optional<std::int64_t> step_of(const fs::path& file) {
  constexpr std::string_view kPrefix = "step-";
  const std::string stem = file.stem().string();
  if (file.extension() != ".safetensors" || !stem.starts_with(kPrefix)) return std::nullopt;
  std::int64_t step = 0;
  const char* end = stem.data() + stem.size();
  const auto [stop, error] = std::from_chars(stem.data() + kPrefix.size(), end, step);
  if (error != std::errc() || stop != end) return std::nullopt;
  return step;
}

/// With only the step of each cost.
std::vector<Snapshot> list_snapshots(const fs::path& folder) {
  std::error_code error;
  const fs::directory_iterator entries(folder, error);
  if (error) throw InputError("{}: cannot read: {}", folder.string(), error.message());
  std::vector<Snapshot> snapshots;
  for (const fs::directory_entry& entry : entries) {
    if (const auto step = step_of(entry.path())) snapshots.push_back({entry.path(), {*step}});
  }
  std::ranges::sort(snapshots, {}, [](const Snapshot& snapshot) { return snapshot.cost.step; });
  return snapshots;
}

TrainingCost read_cost(const fs::path& file, std::int64_t step) {
  constexpr std::int64_t kMost = std::numeric_limits<std::int64_t>::max();
  const Config cost = Config::from_json(read_json_file(file), file.string());
  if (cost["step"].wide_integer(0, kMost) != step) cost["step"].fail("is not the file name's");
  return {.step = step,
          .environment_steps = cost["environment_steps"].wide_integer(0, kMost),
          .network_passes = cost["network_passes"].wide_integer(0, kMost),
          .seconds = cost["seconds"].number(0, 1e12)};
}

}  // namespace

std::vector<Snapshot> read_snapshots(const fs::path& run, int most,
                                     const std::function<bool(const fs::path&)>& can_play) {
  check(most >= 2, "the first and the last snapshot are wanted");
  const fs::path folder = run / "snapshots";
  std::vector<Snapshot> all = list_snapshots(folder);
  std::erase_if(all, [&](const Snapshot& one) { return can_play && !can_play(one.model); });
  if (all.size() < 2) {
    throw InputError(
        "{}: needs at least two files step-N.safetensors that the agent can play, and has {}",
        folder.string(), all.size());
  }
  std::vector<Snapshot> chosen(std::min<std::size_t>(most, all.size()));
  for (std::size_t index = 0; index < chosen.size(); ++index) {
    const auto& [model, named] = all[index * (all.size() - 1) / (chosen.size() - 1)];
    chosen[index] = {model, read_cost(fs::path(model).replace_extension(".json"), named.step)};
  }
  return chosen;
}

}  // namespace mctsnet
