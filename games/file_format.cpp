#include "games/file_format.h"

#include <algorithm>
#include <map>

#include "core/files.h"
#include "core/strings.h"
#include "games/notation.h"

namespace mctsnet::detail {
namespace {

std::string_view from_first_sign(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(" \t\n"), text.size()));
}

}  // namespace

std::string_view format_named_by(const std::filesystem::path& file) {
  static const std::map<std::string, std::string_view> by_extension{
      {".sgf", "SGF"},
      {".sgfs", "SGF"},
      {".ggf", "GGF"},
      {".pgn", "PGN"},
      {".obf", "OBF"},
      {".sok", "SOK"},
      {".xsb", "SOK"},
      {".slc", "SLC"},
      {".wtb", "WTHOR"},
      {".gib", "GIB"},
      {".ngf", "NGF"},
      {".ugf", "UGF"},
      {".ugi", "UGF"},
      {".xls", "Excel"},
      {".xlsx", "Excel"},
      {".ods", "OpenDocument"},
      {".zip", "an archive"},
      {".tar", "an archive"},
      {".tgz", "an archive"},
      {".gz", "an archive"},
      {".bz2", "an archive"},
      {".xz", "an archive"},
      {".7z", "an archive"},
      {".json", "JSON"},
      {".safetensors", "safetensors"}};
  const auto named = by_extension.find(lower_case(file.extension().string()));
  return named == by_extension.end() ? "" : named->second;
}

std::string_view format_of_text(std::string_view text) {
  const std::string start = lower_case(from_first_sign(text).substr(0, 1024));
  if (start.starts_with("(;"))
    return has_text(start, "gm[othello]") || has_text(start, "gm[reversi]") ? "GGF" : "SGF";
  if (start.starts_with('<'))
    return has_text(start, "<sokobanlevels") ? "SLC" : has_text(start, "<html") ? "HTML" : "XML";
  if (start.starts_with("{\\rtf")) return "RTF";
  if (start.starts_with('{')) return "JSON";
  if (!start.starts_with('[')) return "";
  const std::string_view inside = from_first_sign(std::string_view(start).substr(1));
  if (inside.starts_with('{') || inside.starts_with('"')) return "JSON";
  // As in `[Event "`, and in no board.
  const std::size_t name = inside.find(" \"");
  return name != std::string_view::npos && std::ranges::all_of(inside.substr(0, name), is_letter)
             ? "PGN"
             : "";
}

std::string_view format_of(const std::filesystem::path& file) {
  const std::string_view named = format_named_by(file);
  return named.empty() ? format_of_text(read_text_file(file, kMaxPositionFileBytes)) : named;
}

}  // namespace mctsnet::detail
