#include "jobs/command.h"

#include <algorithm>

#include "core/config/spelling.h"

namespace mctsnet {
namespace {

std::vector<Command>& table() {
  static std::vector<Command> table;
  return table;
}

}  // namespace

bool add_command(Command command) {
  const auto place = std::ranges::upper_bound(table(), command.name, {}, &Command::name);
  table().insert(place, std::move(command));
  return true;
}

const std::vector<Command>& commands() { return table(); }

const Command& find_command(std::string_view name) {
  std::vector<std::string> names;
  for (const Command& command : commands()) {
    if (command.name == name) return command;
    names.emplace_back(command.name);
  }
  throw InputError("unknown command '{}' (--help lists them){}", name, did_you_mean(name, names));
}

}  // namespace mctsnet
