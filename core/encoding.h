#pragma once

#include <optional>
#include <string>

namespace mctsnet {

/// Empty if iconv does not know `charset`, or `bytes` are not text in it.
std::optional<std::string> to_utf8(std::string bytes, const std::string& charset);

}  // namespace mctsnet
