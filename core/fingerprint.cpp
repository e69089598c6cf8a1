#include "core/fingerprint.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/migration.h"
#include "core/random.h"

namespace mctsnet {
namespace {

namespace fs = std::filesystem;

thread_local InputLog* open_log = nullptr;

/// Its maps are sorted, so the order of the keys does not count.
nlohmann::json covered_settings(const Config& config, std::vector<std::string> free_keys) {
  free_keys.insert(free_keys.end(), {"threads", "device", "resume", "data.cache"});
  Json all = config.to_json();
  drop_idle_keys(all);
  nlohmann::json settings = all;
  for (std::string& key : free_keys) {
    std::ranges::replace(key, '.', '/');
    const nlohmann::json::json_pointer place('/' + key);
    if (settings.contains(place) && settings[place.parent_pointer()].is_object())
      settings[place.parent_pointer()].erase(place.back());
  }
  return settings;
}

bool lies_in(const fs::path& file, const fs::path& place) {
  const fs::path rest = file.lexically_relative(place.lexically_normal());
  return !place.empty() && !rest.empty() && *rest.begin() != "..";
}

/// Every text in the config with the path that it would stand for, the longest first.
std::vector<std::pair<std::string, fs::path>> possible_paths(const Config& config) {
  std::vector<std::pair<std::string, fs::path>> paths;
  for (const Json& value : config.to_json().flatten()) {
    if (value.is_string() && !value.get_ref<const std::string&>().empty() && value != "???")
      paths.emplace_back(value, Config::from_json(value, "the config").path());
  }
  std::ranges::stable_sort(paths, std::greater(),
                           [](const auto& path) { return path.second.native().size(); });
  return paths;
}

}  // namespace

std::string fingerprint(const Config& config, const Inputs& inputs, int result_version,
                        const std::vector<std::string>& free_keys) {
  const Json all{Json(covered_settings(config, free_keys)), Json(inputs), result_version};
  return fmt::format("{:016x}", hash_bytes(json_text(all)));
}

std::optional<std::string> differing_key(const Config& first, const Config& second,
                                         const std::vector<std::string>& free_keys) {
  const nlohmann::json changes =
      nlohmann::json::diff(covered_settings(first, free_keys), covered_settings(second, free_keys));
  if (changes.empty()) return std::nullopt;
  std::string key = changes[0]["path"].get<std::string>().substr(1);
  std::ranges::replace(key, '/', '.');
  return key;
}

InputLog::InputLog() : outer_(std::exchange(open_log, this)) {}

InputLog::~InputLog() { open_log = outer_; }

bool InputLog::is_open() { return open_log != nullptr; }

void InputLog::note(const fs::path& file, std::string_view content) {
  if (is_open()) open_log->files_[file.lexically_normal()] = hash_bytes(content);
}

Inputs InputLog::inputs(const Config& config, const fs::path& own_folder) const {
  const auto paths = possible_paths(config);
  std::map<std::string, std::uint64_t> digests;
  for (const auto& [file, digest] : files_) {
    if (lies_in(file, own_folder)) continue;
    const auto named = std::ranges::find_if(
        paths, [&file = file](const auto& path) { return lies_in(file, path.second); });
    std::uint64_t& sum = digests[named != paths.end() ? named->first : file.filename().string()];
    sum = mix_bits(sum ^ digest) + 1;
  }
  Inputs inputs;
  // By way of JSON, as a stored name has gone, which mends bytes that are not UTF-8.
  for (const auto& [name, digest] : digests)
    inputs[Json::parse(json_text(name))] = fmt::format("{:016x}", digest);
  return inputs;
}

fs::file_time_type InputLog::last_change() const {
  auto last = fs::file_time_type::min();
  for (const auto& [file, digest] : files_) {
    std::error_code absent;  // The time is then the least there is.
    last = std::max(
        {last, fs::last_write_time(file, absent), fs::last_write_time(file.parent_path(), absent)});
  }
  return last;
}

}  // namespace mctsnet
