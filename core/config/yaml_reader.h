#pragma once

#include <string>
#include <string_view>

#include "core/config/node.h"

namespace mctsnet::detail {

/// The text's one document, with aliases and merge keys expanded; an empty document is an empty
/// map. Origins and messages say "SOURCE:LINE". Throws InputError.
ConfigNode read_yaml(std::string_view text, const std::string& source);

}  // namespace mctsnet::detail
