#include "report/table.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <initializer_list>
#include <optional>
#include <regex>
#include <utility>

#include <fmt/format.h>

#include "core/error.h"

namespace mctsnet {
namespace {

using Cells = std::vector<std::string>;

char printable(char letter) {
  return std::iscntrl(static_cast<unsigned char>(letter)) != 0 ? ' ' : letter;
}

std::string replaced(std::string_view text,
                     std::initializer_list<std::pair<char, std::string_view>> replacements) {
  std::string result;
  for (const char letter : text) {
    const auto* found = std::ranges::find_if(
        replacements, [&](const auto& replacement) { return replacement.first == letter; });
    if (found == replacements.end()) {
      result += printable(letter);
    } else {
      result += found->second;
    }
  }
  return result;
}

std::string latex_text(std::string_view cell) {
  // After a row's end, a bare [ or * would be read as an argument of that command.
  std::string text = cell.starts_with('[') || cell.starts_with('*') ? "{}" : "";
  text += replaced(cell, {{'\\', "\\textbackslash{}"},
                          {'~', "\\textasciitilde{}"},
                          {'^', "\\textasciicircum{}"},
                          {'`', "\\textasciigrave{}"},
                          {'<', "\\textless{}"},
                          {'>', "\\textgreater{}"},
                          {'|', "\\textbar{}"},
                          {'&', "\\&"},
                          {'%', "\\%"},
                          {'$', "\\$"},
                          {'#', "\\#"},
                          {'_', "\\_"},
                          {'{', "\\{"},
                          {'}', "\\}"}});
  for (auto at = text.find("--"); at != std::string::npos; at = text.find("--", at)) {
    text.insert(at + 1, "{}");  // Or the two hyphens would join into a dash.
  }
  return text;
}

bool is_number(const std::string& cell) {
  double value = 0;
  const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
  return error == std::errc() && end == cell.data() + cell.size() && std::isfinite(value);
}

std::string csv_text(const std::string& cell) {
  // Spreadsheets pass over white space before they look for a formula.
  const std::size_t first = cell.find_first_not_of(" \t\r\n");
  const bool is_formula =
      first != std::string::npos && cell.find_first_of("=+-@") == first && !is_number(cell);
  std::string text = is_formula ? "'" + cell : cell;
  // Some locales also split cells at semicolons and tabs.
  if (text.find_first_of(",;\t\"\r\n") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

/// The header and then the rows, with every cell escaped.
template <class Escape>
std::vector<Cells> escaped_lines(const Table& table, const Escape& escape) {
  std::vector<Cells> lines{table.header};
  lines.insert(lines.end(), table.rows.begin(), table.rows.end());
  for (Cells& line : lines) {
    check(line.size() == table.header.size(), "a row has a cell for each column");
    for (std::string& cell : line) cell = escape(cell);
  }
  return lines;
}

std::string joined(const Cells& cells, std::string_view separator) {
  std::string text;
  for (const std::string& cell : cells) {
    if (&cell != cells.data()) text += separator;
    text += cell;
  }
  return text;
}

std::size_t letters_in(const std::string& utf8) {
  return std::ranges::count_if(utf8, [](char byte) { return (byte & 0xC0) != 0x80; });
}

/// A cell such as "-0.5" or "0.5 [0.4, 0.6]", in its two parts.
struct FigureCell {
  std::string value;
  std::string interval;
};

std::optional<FigureCell> figure_in(const std::string& cell) {
  static const std::regex pattern(R"(([-+]?\d+(?:\.\d+)?)(?: (\[[-+\d.]+, [-+\d.]+\]))?)");
  std::smatch parts;
  if (cell.size() > 100 || !std::regex_match(cell, parts, pattern)) return std::nullopt;
  return FigureCell{parts[1], parts[2]};
}

enum class ColumnKind { kText, kNumbers, kIntervals };

ColumnKind kind_of(const Table& table, std::size_t column) {
  ColumnKind kind = ColumnKind::kText;
  for (const Cells& row : table.rows) {
    if (row[column].empty()) continue;
    const std::optional<FigureCell> figure = figure_in(row[column]);
    if (!figure) return ColumnKind::kText;
    kind = std::max(kind, figure->interval.empty() ? ColumnKind::kNumbers : ColumnKind::kIntervals);
  }
  return kind;
}

}  // namespace

std::string detail::markdown_text(std::string_view text) {
  const auto is_word = [&](std::size_t at) {
    return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
  };
  std::string escaped;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    const bool is_markup = std::string_view("\\|`*<&~$").find(letter) != std::string_view::npos ||
                           (letter == '_' && !(is_word(at - 1) && is_word(at + 1))) ||
                           (letter == '(' && at > 0 && text[at - 1] == ']');
    if (is_markup) escaped += '\\';
    escaped += printable(letter);
  }
  return escaped;
}

std::string detail::xml_text(std::string_view text) {
  return replaced(text,
                  {{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}, {'\'', "&#39;"}});
}

std::string Table::markdown() const {
  std::vector<Cells> lines = escaped_lines(*this, detail::markdown_text);
  std::vector<std::size_t> widths(header.size(), 3);
  for (const Cells& line : lines) {
    for (std::size_t column = 0; column < line.size(); ++column) {
      widths[column] = std::max(widths[column], letters_in(line[column]));
    }
  }
  Cells rule;
  rule.reserve(widths.size());
  for (const std::size_t width : widths) rule.emplace_back(width, '-');
  lines.insert(lines.begin() + 1, rule);

  std::string text;
  for (const Cells& line : lines) {
    for (std::size_t column = 0; column < line.size(); ++column) {
      text += "| " + line[column] + std::string(widths[column] - letters_in(line[column]) + 1, ' ');
    }
    text += "|\n";
  }
  return text;
}

std::string Table::csv() const {
  std::string text;
  for (const Cells& line : escaped_lines(*this, csv_text)) text += joined(line, ",") + '\n';
  return text;
}

std::string Table::latex() const {
  std::vector<Cells> lines = escaped_lines(*this, latex_text);
  const auto math = [](const std::string& text) { return text.empty() ? "" : '$' + text + '$'; };
  std::string alignment;
  for (std::size_t column = 0; column < header.size(); ++column) {
    const ColumnKind kind = kind_of(*this, column);
    alignment += kind == ColumnKind::kText ? "l" : kind == ColumnKind::kNumbers ? "r" : "r@{~}r";
    if (kind == ColumnKind::kText) continue;
    const bool has_two = kind == ColumnKind::kIntervals;
    if (has_two) lines[0][column] = fmt::format("\\multicolumn{{2}}{{c}}{{{}}}", lines[0][column]);
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const auto [value, interval] = figure_in(rows[row][column]).value_or(FigureCell());
      lines[row + 1][column] =
          math(value) +
          (has_two ? " & " + math(interval.empty() ? "" : "\\scriptstyle" + interval) : "");
    }
  }
  std::string text = "\\begin{tabular}{" + alignment + "}\n\\toprule\n";
  for (const Cells& line : lines) {
    text += joined(line, " & ") + " \\\\\n";
    if (&line == lines.data()) text += "\\midrule\n";
  }
  text += "\\bottomrule\n\\end{tabular}";
  constexpr std::size_t kColumnsThatFit = 4;
  if (header.size() <= kColumnsThatFit) return text + '\n';
  // With graphicx it shrinks to the line, if it has to.
  return "{\\providecommand{\\resizebox}[3]{#3}\\noindent\n"
         "\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%\n" +
         text + "}}\n";
}

std::string Table::html() const {
  std::vector<Cells> lines = escaped_lines(*this, detail::xml_text);
  for (std::size_t column = 0; column < header.size(); ++column) {
    const bool is_text = kind_of(*this, column) == ColumnKind::kText;
    for (std::size_t line = 0; line < lines.size(); ++line) {
      std::string& cell = lines[line][column];
      if (const auto figure = line > 0 && !is_text ? figure_in(cell) : std::nullopt) {
        const auto& [value, interval] = *figure;
        cell = replaced(
            interval.empty() ? value : fmt::format("{} <small>{}</small>", value, interval),
            {{'-', "−"}});
      }
      cell = fmt::format("<{0}{1}>{2}</{0}>", line == 0 ? "th" : "td",
                         is_text ? "" : " class=\"figure\"", cell);
    }
  }
  std::string text =
      fmt::format("<table>\n<thead><tr>{}</tr></thead>\n<tbody>\n", joined(lines[0], ""));
  for (const Cells& line : std::span(lines).subspan(1))
    text += fmt::format("<tr>{}</tr>\n", joined(line, ""));
  return text + "</tbody>\n</table>\n";
}

}  // namespace mctsnet
