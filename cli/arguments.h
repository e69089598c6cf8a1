#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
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
  bool completion = false;
  bool json = false;
  bool multirun = false;

  bool resolve = false;
  std::optional<std::string> cfg;
  std::optional<std::string> complete;
  std::optional<std::string> package;
  std::optional<std::string> config_name;
  std::optional<std::string> config_dir;
  std::optional<std::string> config_path;
  std::optional<std::string> ticket;

  /// Words that are no overrides, such as folders, go into the list `positional_key` if one is
  /// named.
  ConfigRequest config_request(std::string_view positional_key) const;
};

/// Those that a program of the user's own has before the built-in one.
std::vector<std::filesystem::path>& own_config_folders();

/// Every flag that has a long name.
std::vector<std::string> flag_names();

/// `words` leaves out the program's name. Throws InputError.
Arguments parse_arguments(std::span<const std::string> words);

}  // namespace mctsnet::cli
