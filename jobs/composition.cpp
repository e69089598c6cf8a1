#include "jobs/composition.h"

#include <algorithm>
#include <map>

namespace mctsnet {
namespace {

Config without_other_options_keys(const ConfigRequest& request, const std::string& group,
                                  const std::string& chosen, Config section) {
  const auto option_has = [&](const std::string& option, const std::string& key) {
    return compose({request.search_path, request.name, {group + '=' + option}}).job[group].has(key);
  };
  const auto groups = list_groups(request.search_path);
  const std::vector<std::string> options = std::map(groups.begin(), groups.end())[group];
  const Config own =
      compose({request.search_path, request.name, {group + '=' + chosen}}).job[group];
  for (const auto& [key, value] : Config(section).entries()) {
    if (own.has(key) || value.is_from_command_line()) continue;
    // A key that no option has is misspelt, and stays to be refused.
    const auto has_it = [&, &key = key](const std::string& other) {
      return option_has(other, key);
    };
    if (std::ranges::any_of(options, has_it)) section = section.without(key);
  }
  return section;
}

}  // namespace

std::string as_override_text(std::string_view word) {
  std::string text = "'";
  std::size_t backslashes = 0;  // They are doubled only before a quote or an interpolation.
  for (std::size_t at = 0; at < word.size(); ++at) {
    if (word[at] == '\'' || word.substr(at).starts_with("${")) text.append(backslashes + 1, '\\');
    backslashes = word[at] == '\\' ? backslashes + 1 : 0;
    text += word[at];
  }
  return text.append(backslashes, '\\') + '\'';
}

ComposedConfig compose_job(const ConfigRequest& request) {
  ComposedConfig config = compose(request);
  if (!config.job.has("experiment")) return config;
  const Config choices = config.hydra["runtime"]["choices"];
  for (const std::string group : {"network", "data", "agent"}) {
    if (!choices.has(group) || choices[group].is_null() || !config.job.has(group)) continue;
    const std::string chosen = choices[group].text();
    if (std::ranges::count(request.overrides, fmt::format("{}={}", group, chosen)) == 0) continue;
    config.job = config.job.with(
        group, without_other_options_keys(request, group, chosen, config.job[group]));
  }
  return config;
}

}  // namespace mctsnet
