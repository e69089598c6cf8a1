#include "core/json.h"

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/files.h"
#include "core/strings.h"

namespace mctsnet {

Json parse_json(std::string_view text, const std::string& origin) {
  constexpr int kMaxDepth = 64;
  try {
    return Json::parse(text, [&](int depth, Json::parse_event_t, Json&) {
      if (depth > kMaxDepth) throw InputError("{}: nests more than {} deep", origin, kMaxDepth);
      return true;
    });
  } catch (const Json::exception& error) {
    throw InputError("{}: not valid JSON: {}", origin, error.what());
  }
}

Json read_json_file(const std::filesystem::path& path) {
  return parse_json(read_text_file(path, std::size_t{1} << 30), path.string());
}

std::vector<Json> read_json_lines(const std::filesystem::path& path) {
  std::vector<Json> lines;
  if (!std::filesystem::exists(path)) return lines;
  for (const std::string& line : detail::split(read_text_file(path, std::size_t{1} << 30), '\n')) {
    if (!line.empty()) lines.push_back(parse_json(line, path.string()));
  }
  return lines;
}

std::string json_text(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace mctsnet
