#pragma once

#include <string>
#include <vector>

#include "eval/comparison.h"

namespace mctsnet {

/// From the result of `compare`: the table, what it means, and whether the compared agent beat the
/// best baseline. Markdown.
std::string comparison_text(const Json& result, const ComparisonRoles& roles, bool is_puzzle);

}  // namespace mctsnet
