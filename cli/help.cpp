#include "cli/help.h"

#include <sstream>

#include <fmt/ranges.h>

#include "cli/vocabulary.h"
#include "core/files.h"

namespace mctsnet::cli {
namespace {

/// As it would be typed in an override.
std::string value_text(const Config& value) {
  std::vector<std::string> parts;
  if (value.is_list()) {
    for (const Config& item : value.items()) parts.push_back(value_text(item));
    return fmt::format("[{}]", fmt::join(parts, ","));
  }
  if (value.is_map()) {
    for (const auto& [key, item] : value.entries()) parts.push_back(key + ':' + value_text(item));
    return fmt::format("{{{}}}", fmt::join(parts, ","));
  }
  const Json json = value.to_json();
  return json.is_string() ? json.get<std::string>() : json_text(json);
}

/// A key's documentation is the comment on the line that sets it.
std::string comment_at(const std::string& origin) {
  const std::size_t colon = origin.rfind(':');
  std::error_code unreadable;
  if (colon == std::string::npos ||
      !std::filesystem::is_regular_file(origin.substr(0, colon), unreadable)) {
    return "";
  }
  std::istringstream lines(read_text_file(origin.substr(0, colon), 1 << 20));
  std::string line;
  for (int left = std::stoi(origin.substr(colon + 1)); left > 0; --left) std::getline(lines, line);
  const std::size_t mark = line.find(" # ");
  return mark == std::string::npos ? "" : line.substr(mark + 3);
}

}  // namespace

std::string program_help() {
  std::string text =
      "Learned, differentiable tree search, beside the classic kinds.\n\n"
      "usage: mctsnet COMMAND [KEY=VALUE ...] [FLAG ...]\n\ncommands:\n";
  for (const Command& command : commands()) {
    text += fmt::format("  {:<10} {}\n", command.name, command.summary);
  }
  return text + R"(
flags:
  --help              this page or, after a command, its groups and keys
  --json              print the result as one JSON object
  -m, --multirun      run a job for each combination, as in seed=0,1,2 or 'seed=range(3)'
  --cfg job           print the config and stop; with --resolve, after interpolation;
                      with --package KEY, only that part
  --config-name NAME  another primary config than the command's
  --config-dir DIR    a folder of configs to search after the built-in one
  --config-path DIR   a folder of configs to search instead
  --ticket FILE       run one job of a sweep, as a Slurm task does
  --completion        a script for bash: source <(mctsnet --completion)
  --version

exit status: 0 done, 1 the run failed, 2 bad usage, config or input, 130 interrupted
)";
}

std::string command_help(const Command& command, const ConfigRequest& request) {
  const Vocabulary vocabulary = vocabulary_of(request);
  std::string text = fmt::format("mctsnet {}: {}\n", command.name, command.summary);
  if (!vocabulary.groups.empty()) text += "\ngroups (GROUP=OPTION):\n";
  for (const auto& [group, options] : vocabulary.groups) {
    text += fmt::format("  {}: {}\n", group, fmt::join(options, ", "));
  }
  text += "\nkeys (KEY=VALUE):\n";
  for (const Config& value : vocabulary.values) {
    const std::string setting = fmt::format("  {}={}", value.key(), value_text(value));
    const std::string comment = comment_at(value.origin());
    text += comment.empty() ? setting + '\n' : fmt::format("{:<46}  {}\n", setting, comment);
  }
  return text;
}

}  // namespace mctsnet::cli
