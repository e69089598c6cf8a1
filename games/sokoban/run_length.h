// The shorthand of Sokoban's boards and solutions: "3#" is "###", and "2(lU)" is "lUlU".
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace mctsnet {

/// Throws InputError if it is malformed, nests more than 8 deep, or gives more than `most_signs`.
std::string expand_runs(std::string_view text, std::size_t most_signs);

}  // namespace mctsnet
