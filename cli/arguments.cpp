#include "cli/arguments.h"

#include <map>

#include <fmt/ranges.h>

#include "core/config/spelling.h"
#include "core/error.h"
#include "core/resources.h"
#include "jobs/composition.h"

namespace mctsnet::cli {

namespace {

const std::map<std::string, bool Arguments::*>& switches() {
  static const std::map<std::string, bool Arguments::*> flags{
      {"--help", &Arguments::help},         {"-h", &Arguments::help},
      {"--multirun", &Arguments::multirun}, {"-m", &Arguments::multirun},
      {"--version", &Arguments::version},   {"--json", &Arguments::json},
      {"--resolve", &Arguments::resolve},   {"--completion", &Arguments::completion}};
  return flags;
}

const std::map<std::string, std::optional<std::string> Arguments::*>& options() {
  static const std::map<std::string, std::optional<std::string> Arguments::*> flags{
      {"--cfg", &Arguments::cfg},
      {"-c", &Arguments::cfg},
      {"--package", &Arguments::package},
      {"-p", &Arguments::package},
      {"--config-name", &Arguments::config_name},
      {"-cn", &Arguments::config_name},
      {"--config-dir", &Arguments::config_dir},
      {"-cd", &Arguments::config_dir},
      {"--config-path", &Arguments::config_path},
      {"-cp", &Arguments::config_path},
      {"--ticket", &Arguments::ticket},
      {"--complete", &Arguments::complete}};
  return flags;
}

/// A folder's name may hold '=', so what exists on disk counts as a path.
bool is_positional(const std::string& word) {
  std::error_code unreadable;
  return word.find('=') == std::string::npos || std::filesystem::exists(word, unreadable);
}

}  // namespace

ConfigRequest Arguments::config_request(std::string_view positional_key) const {
  ConfigRequest request{.name = config_name.value_or(command)};
  if (!config_path) request.search_path = own_config_folders();
  request.search_path.push_back(config_path ? std::filesystem::path(*config_path)
                                            : config_folder());
  std::vector<std::string> items;
  for (const std::string& word : overrides) {
    if (!positional_key.empty() && is_positional(word)) {
      items.push_back(as_override_text(word));
    } else {
      request.overrides.push_back(word);
    }
  }
  if (!items.empty()) {
    request.overrides.push_back(fmt::format("{}=[{}]", positional_key, fmt::join(items, ",")));
  }
  if (config_dir) request.search_path.emplace_back(*config_dir);
  return request;
}

std::vector<std::filesystem::path>& own_config_folders() {
  static std::vector<std::filesystem::path> folders;
  return folders;
}

std::vector<std::string> flag_names() {
  std::vector<std::string> names;
  const auto add_long_names = [&](const auto& flags) {
    for (const auto& [name, target] : flags) {
      if (name.starts_with("--")) names.push_back(name);
    }
  };
  add_long_names(switches());
  add_long_names(options());
  return names;
}

Arguments parse_arguments(std::span<const std::string> words) {
  Arguments arguments;
  for (std::size_t index = 0; index < words.size(); ++index) {
    const std::string& word = words[index];
    const std::string flag = word.substr(0, word.find('='));
    if (!word.starts_with('-')) {
      (arguments.command.empty() ? arguments.command : arguments.overrides.emplace_back()) = word;
    } else if (switches().contains(word)) {
      arguments.*switches().at(word) = true;
    } else if (options().contains(flag)) {
      if (flag == word && ++index == words.size()) throw InputError("{} needs a value", flag);
      arguments.*options().at(flag) = flag == word ? words[index] : word.substr(flag.size() + 1);
    } else {
      throw InputError("unknown flag '{}' (settings are written key=value){}", word,
                       did_you_mean(flag, flag_names()));
    }
  }

  if (arguments.cfg && *arguments.cfg != "job") {
    throw InputError("--cfg {} is not supported; use --cfg job", *arguments.cfg);
  }
  if (!arguments.cfg && (arguments.resolve || arguments.package)) {
    throw InputError("--resolve and --package go with --cfg job");
  }
  if (arguments.cfg && (arguments.multirun || arguments.json)) {
    throw InputError("--cfg shows one job as YAML, and cannot go with -m or --json");
  }
  return arguments;
}

}  // namespace mctsnet::cli
