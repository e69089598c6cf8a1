// The first stage of composition: which files are merged, in what order, and under which keys.
#pragma once

#include <string>
#include <vector>

#include "core/config/node.h"
#include "core/config/override.h"
#include "core/config/search_path.h"

namespace mctsnet::detail {

/// What was chosen for one use of a group.
struct Choice {
  std::string key;      ///< As an override spells it: "game", "agent/backup@a.backup".
  std::string package;  ///< The dotted key of its values.
  std::vector<std::string> options;
};

struct ExpandedDefaults {
  std::vector<ConfigNode>
      layers;  ///< Each file's values, nested under its package, in merging order.
  std::vector<Choice> choices;
  /// Whether some option is named after another group's.
  bool has_interpolation = false;
};

/// Before a sweep is expanded, groups may lack a choice and overrides may lack their group.
enum class Choices { Complete, Partial };

/// Whether the override chooses among a group's options, as opposed to editing a value.
bool is_group_override(const Override& edit, const SearchPath& search_path);

/// Follows the defaults lists down from the config `name`, obeying those of the `overrides` that
/// are group overrides. Throws InputError.
ExpandedDefaults expand_defaults(const SearchPath& search_path, const std::string& name,
                                 const std::vector<Override>& overrides, Choices choices);

}  // namespace mctsnet::detail
