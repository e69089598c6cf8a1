#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mctsnet {

/// The end of a message about an unknown `word`: "; did you mean 'x'?", or "" if nothing is near.
std::string did_you_mean(std::string_view word, const std::vector<std::string>& known);

}  // namespace mctsnet
