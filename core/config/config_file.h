// One config file, taken apart into its header, its defaults list and its values.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/config/node.h"

namespace mctsnet::detail {

/// An entry of a defaults list.
struct Default {
  /// "_self_", "path/name", "group: option" and "override group: option".
  enum class Type { Self, File, Group, Override };

  Type type = Type::Self;
  std::string origin{};
  std::string group{};  ///< As written: relative to the file's group unless it starts with "/".
  std::optional<std::string> package{};  ///< What follows "@".
  std::vector<std::string> options{};    ///< None for null; several for a list.
  bool optional = false;
};

struct ConfigFile {
  std::optional<std::string> package{};  ///< From "# @package".
  std::vector<Default> defaults{};       ///< Holds "_self_" exactly once.
  ConfigNode values{};
};

/// Throws InputError.
ConfigFile read_config_file(const std::filesystem::path& path);

/// The options that a value names, in a defaults list or an override. Throws InputError.
std::vector<std::string> option_names(const ConfigNode& value);

}  // namespace mctsnet::detail
