#pragma once

#include <string>

#include "core/config/node.h"

namespace mctsnet::detail {

/// Block-style YAML in which read_yaml, PyYAML and Hydra all find the same types.
std::string write_yaml(const ConfigNode& node);

}  // namespace mctsnet::detail
