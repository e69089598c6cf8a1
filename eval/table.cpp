#include "eval/table.h"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "core/error.h"

namespace mctsnet {
namespace {

/// Escapes only what could act as markup where it stands, so that "[0.4, 0.6]" and "a_b" stay bare.
std::string markdown_text(const std::string& cell) {
  const auto is_word = [&](std::size_t at) {
    return at < cell.size() && std::isalnum(static_cast<unsigned char>(cell[at])) != 0;
  };
  std::string text;
  for (std::size_t at = 0; at < cell.size(); ++at) {
    const char letter = cell[at];
    const bool is_markup = std::string_view("\\|`*<&~$").find(letter) != std::string_view::npos ||
                           (letter == '_' && !(is_word(at - 1) && is_word(at + 1))) ||
                           (letter == '(' && at > 0 && cell[at - 1] == ']');
    if (is_markup) text += '\\';
    text += std::iscntrl(static_cast<unsigned char>(letter)) != 0 ? ' ' : letter;
  }
  return text;
}

std::size_t letters_in(const std::string& utf8) {
  return std::ranges::count_if(utf8, [](char byte) { return (byte & 0xC0) != 0x80; });
}

}  // namespace

std::string Table::markdown() const {
  std::vector<std::vector<std::string>> lines{header};
  lines.insert(lines.end(), rows.begin(), rows.end());
  std::vector<std::size_t> widths(header.size(), 3);
  for (std::vector<std::string>& line : lines) {
    check(line.size() == header.size(), "a row has a cell for each column");
    for (std::size_t column = 0; column < line.size(); ++column) {
      line[column] = markdown_text(line[column]);
      widths[column] = std::max(widths[column], letters_in(line[column]));
    }
  }
  std::vector<std::string> rule;
  rule.reserve(widths.size());
  for (const std::size_t width : widths) rule.emplace_back(width, '-');
  lines.insert(lines.begin() + 1, rule);

  std::string text;
  for (const std::vector<std::string>& line : lines) {
    for (std::size_t column = 0; column < line.size(); ++column) {
      text += "| " + line[column] + std::string(widths[column] - letters_in(line[column]) + 1, ' ');
    }
    text += "|\n";
  }
  return text;
}

std::string estimate_text(const Estimate& estimate, int decimals, double scale) {
  return fmt::format("{0:.{3}f} [{1:.{3}f}, {2:.{3}f}]", scale * estimate.value,
                     scale * estimate.low, scale * estimate.high, decimals);
}

std::string signed_estimate_text(const Estimate& estimate, int decimals, double scale) {
  return fmt::format("{0:+.{3}f} [{1:+.{3}f}, {2:+.{3}f}]", scale * estimate.value,
                     scale * estimate.low, scale * estimate.high, decimals);
}

}  // namespace mctsnet
