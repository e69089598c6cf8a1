#pragma once

#include <filesystem>
#include <string_view>

namespace mctsnet::detail {

/// Such as "SGF". Each is empty for no known kind.
std::string_view format_named_by(const std::filesystem::path& file);
std::string_view format_of_text(std::string_view text);

/// By the name or, if that says nothing, by how it begins. Throws InputError if it cannot be read.
std::string_view format_of(const std::filesystem::path& file);

}  // namespace mctsnet::detail
