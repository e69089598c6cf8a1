#include "cli/config_changes.h"

#include <algorithm>

#include <nlohmann/json.hpp>

namespace mctsnet::cli {
namespace {

/// `change` is an operation of a JSON patch.
std::string changed_key(const Json& change) {
  std::string key = change["path"].get<std::string>().substr(1);
  std::ranges::replace(key, '/', '.');
  return key;
}

}  // namespace

std::optional<std::string> differing_key(const Config& first, const Config& second,
                                         std::vector<std::string> free_keys) {
  free_keys.insert(free_keys.end(), {"threads", "device", "solver", "data.cache"});
  for (const Json& change : Json::diff(first.to_json(), second.to_json())) {
    std::string key = changed_key(change);
    const auto covers = [&](const std::string& free) {
      return (key + '.').starts_with(free + '.');
    };
    if (std::ranges::none_of(free_keys, covers)) return key;
  }
  return std::nullopt;
}

std::vector<std::string> added_keys(const Config& earlier, const Config& later) {
  std::vector<std::string> keys;
  for (const Json& change : Json::diff(earlier.to_json(), later.to_json())) {
    const std::string key = changed_key(change);
    const bool extends_list = key.ends_with(".-");
    if (change["op"] == "add" && !extends_list) keys.push_back(key);
  }
  return keys;
}

}  // namespace mctsnet::cli
