#pragma once

#include <string>
#include <vector>

#include "core/json.h"

namespace mctsnet {

struct ComparisonRoles {
  /// Of each row, such as "puct at 25 simulations".
  std::vector<std::string> titles;
  /// The rows of the opponent of all, and of the compared agent at its own budget.
  int reference = 0;
  int subject = 0;
};

/// From the result of `compare`: the table, what it means, and whether the compared agent beat the
/// reference. Markdown.
std::string comparison_text(const Json& result, const ComparisonRoles& roles, bool is_puzzle);

}  // namespace mctsnet
