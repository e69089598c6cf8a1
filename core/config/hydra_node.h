// The `hydra` node: the keys of it that are supported, and what they mean for composing.
#pragma once

#include <vector>

#include "core/config/assemble.h"

namespace mctsnet::detail {

/// A tree with every supported key.
ConfigNode hydra_defaults(const ConfigRequest& request, const std::vector<Choice>& choices);

/// Before `edit` is applied to `root`, since the usual advice to add a + would not help it.
void check_hydra_override(const ConfigNode& supported, const ConfigNode& root,
                          const Override& edit);

/// Checks the finished node, and fills in `override_dirname`.
void complete_hydra_node(ConfigNode& root, const ConfigNode& supported,
                         const std::vector<Override>& overrides);

}  // namespace mctsnet::detail
