#include "cli/arguments.h"

#include <map>

#include "core/config/spelling.h"
#include "core/error.h"
#include "experiments/resources.h"

namespace mctsnet::cli {

ConfigRequest Arguments::config_request() const {
  ConfigRequest request{
      .search_path = {config_path ? std::filesystem::path(*config_path) : config_folder()},
      .name = config_name.value_or(command),
      .overrides = overrides};
  if (config_dir) request.search_path.emplace_back(*config_dir);
  return request;
}

Arguments parse_arguments(std::span<const std::string> words) {
  Arguments arguments;
  std::optional<std::string> cfg;
  const std::map<std::string, bool*> switches{
      {"--help", &arguments.help},         {"-h", &arguments.help},
      {"--version", &arguments.version},   {"--json", &arguments.json},
      {"--multirun", &arguments.multirun}, {"-m", &arguments.multirun},
      {"--resolve", &arguments.resolve}};
  const std::map<std::string, std::optional<std::string>*> options{
      {"--cfg", &cfg},
      {"-c", &cfg},
      {"--package", &arguments.package},
      {"-p", &arguments.package},
      {"--config-name", &arguments.config_name},
      {"-cn", &arguments.config_name},
      {"--config-dir", &arguments.config_dir},
      {"-cd", &arguments.config_dir},
      {"--config-path", &arguments.config_path},
      {"-cp", &arguments.config_path}};

  for (std::size_t index = 0; index < words.size(); ++index) {
    const std::string& word = words[index];
    const std::string flag = word.substr(0, word.find('='));
    if (!word.starts_with('-')) {
      (arguments.command.empty() ? arguments.command : arguments.overrides.emplace_back()) = word;
    } else if (switches.contains(word)) {
      *switches.at(word) = true;
    } else if (options.contains(flag)) {
      if (flag == word && ++index == words.size()) throw InputError("{} needs a value", flag);
      *options.at(flag) = flag == word ? words[index] : word.substr(flag.size() + 1);
    } else {
      std::vector<std::string> known;
      for (const auto& [name, target] : switches) known.push_back(name);
      for (const auto& [name, target] : options) known.push_back(name);
      throw InputError("unknown flag '{}' (settings are written key=value){}", word,
                       did_you_mean(flag, known));
    }
  }

  if (cfg && *cfg != "job") throw InputError("--cfg {} is not supported; use --cfg job", *cfg);
  arguments.show_config = cfg.has_value();
  if (!cfg && (arguments.resolve || arguments.package)) {
    throw InputError("--resolve and --package go with --cfg job");
  }
  if (cfg && arguments.multirun) throw InputError("--cfg shows one job, and cannot go with -m");
  return arguments;
}

}  // namespace mctsnet::cli
