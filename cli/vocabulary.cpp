#include "cli/vocabulary.h"

#include <algorithm>
#include <map>

namespace mctsnet::cli {
namespace {

void collect_values(const Config& map, std::vector<Config>& values) {
  for (const auto& [key, value] : map.entries()) {
    const auto entries = value.is_map() ? value.entries() : decltype(value.entries())();
    const bool is_one_line = std::ranges::all_of(entries, [&](const auto& entry) {
      return entries.size() > 1 && entry.second.origin() == entries.front().second.origin();
    });
    if (is_one_line) {
      values.push_back(value);
    } else {
      collect_values(value, values);
    }
  }
}

}  // namespace

Vocabulary vocabulary_of(const ConfigRequest& request) {
  const ComposedConfig config = compose(request);
  const auto listed = list_groups(request.search_path);
  std::map options(listed.begin(), listed.end());

  Vocabulary vocabulary;
  for (const auto& [group, choice] : config.hydra["runtime"]["choices"].entries()) {
    vocabulary.groups.emplace_back(group, options[group.substr(0, group.find('@'))]);
  }
  if (config.job.has("data") && !config.job.has("experiment")) {
    vocabulary.groups.emplace_back("+experiment", options["experiment"]);
  }
  std::ranges::sort(vocabulary.groups);
  collect_values(config.job, vocabulary.values);
  return vocabulary;
}

}  // namespace mctsnet::cli
