#include "cli/help.h"

#include <fmt/ranges.h>

namespace mctsnet::cli {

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
  --cfg job           print the config and stop; with --resolve, after interpolation;
                      with --package KEY, only that part
  --config-name NAME  another primary config than the command's
  --config-dir DIR    a folder of configs to search after the built-in one
  --config-path DIR   a folder of configs to search instead
  --version

exit status: 0 done, 1 the run failed, 2 bad usage, config or input, 130 interrupted
)";
}

std::string command_help(const Command& command, const ConfigRequest& request) {
  std::string text =
      fmt::format("mctsnet {}: {}\n\ngroups (GROUP=OPTION):\n", command.name, command.summary);
  for (const auto& [group, options] : list_groups(request.search_path)) {
    text += fmt::format("  {}: {}\n", group, fmt::join(options, ", "));
  }
  return text + "\nkeys (KEY=VALUE):\n" + show_config(request, false);
}

}  // namespace mctsnet::cli
