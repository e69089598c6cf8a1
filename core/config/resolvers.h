// The functions of "${name:arguments}" that need nothing from the config.
#pragma once

#include <ctime>
#include <string_view>
#include <vector>

#include "core/config/cursor.h"
#include "core/config/node.h"

namespace mctsnet::detail {

/// Calls oc.env, oc.decode or now. Failures, an unknown name among them, go through `caller`.
ConfigNode call_resolver(std::string_view name, const std::vector<ConfigNode>& arguments,
                         std::time_t now, const Cursor& caller);

}  // namespace mctsnet::detail
