#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

namespace mctsnet {

/// JSON whose objects keep their order. Include <nlohmann/json.hpp> to look inside one.
using Json = nlohmann::ordered_json;

/// Throws InputError, naming `origin`, if the text is malformed or nests more than 64 deep.
Json parse_json(std::string_view text, const std::string& origin);
Json read_json_file(const std::filesystem::path& path);
/// A value on each line. None if there is no such file.
std::vector<Json> read_json_lines(const std::filesystem::path& path);

/// Bytes that are not UTF-8, as in an odd file name, are replaced and not refused.
std::string json_text(const Json& json, int indent = -1);

}  // namespace mctsnet
