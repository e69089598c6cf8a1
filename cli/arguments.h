#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/config/compose.h"

namespace mctsnet::cli {

struct Arguments {
  /// Empty if none was given.
  std::string command;
  /// What is neither the command nor a flag.
  std::vector<std::string> overrides;

  bool help = false;
  bool version = false;
  bool json = false;
  bool multirun = false;
  bool show_config = false;
  bool resolve = false;
  std::optional<std::string> package;
  std::optional<std::string> config_name;
  std::optional<std::string> config_dir;
  std::optional<std::string> config_path;

  ConfigRequest config_request() const;
};

/// `words` leaves out the program's name. Throws InputError.
Arguments parse_arguments(std::span<const std::string> words);

}  // namespace mctsnet::cli
