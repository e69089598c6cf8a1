// Sokoban levels in XML: a Level element for each, with an L for each row.
#pragma once

#include <string>
#include <string_view>

#include "games/notation.h"

namespace mctsnet {

/// Throws InputError if the text is not well-formed.
void read_slc(std::string_view text, const std::string& file, Records& records);

}  // namespace mctsnet
