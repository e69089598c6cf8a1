// Where an entry of a defaults list finds its file, and where that file's values go.
#pragma once

#include <optional>
#include <string>

#include "core/config/config_file.h"
#include "core/config/node.h"

namespace mctsnet::detail {

struct Place {
  std::string group{};    ///< The folder, from the top of the search path: "agent/backup".
  std::string package{};  ///< The dotted key, from the root of the config: "a.backup".
};

/// The place of an entry in the list of a file that is at `parent`. The entry's "@package" beats
/// the `header` of the file that it names, which beats the group's path. Throws InputError.
Place place_of(const Default& entry, const Place& parent,
               const std::optional<std::string>& header = std::nullopt);

/// How an override names the place: "GROUP", or "GROUP@PACKAGE" if the two differ.
std::string choice_key(const Place& place);

/// A tree that has `values` under the dotted key `package`.
ConfigNode nest(ConfigNode values, const std::string& package);

}  // namespace mctsnet::detail
