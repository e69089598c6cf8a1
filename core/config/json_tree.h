#pragma once

#include <string>

#include "core/config/node.h"
#include "core/json.h"

namespace mctsnet::detail {

ConfigNode tree_from_json(const Json& json, const std::string& origin);
/// An integer too long for 64 bits, such as a row of moves, becomes a string of its digits.
Json tree_to_json(const ConfigNode& node);

}  // namespace mctsnet::detail
