#pragma once

#include <string>
#include <vector>

#include "core/config/override.h"
#include "core/config/search_path.h"

namespace mctsnet::detail {

/// The values of an override's choice, range or glob, each as it would be typed after "=". There
/// is at least one. Throws InputError.
std::vector<std::string> sweep_values(const Override& edit, const SearchPath& search_path);

}  // namespace mctsnet::detail
