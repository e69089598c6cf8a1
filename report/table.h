// Tables for people and for spreadsheets.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "eval/statistics.h"

namespace mctsnet {

/// In every format a cell stays text, whatever it holds.
struct Table {
  std::vector<std::string> header;
  std::vector<std::vector<std::string>> rows;

  /// With columns padded, so that it also reads well as it is.
  std::string markdown() const;
  /// A cell that a spreadsheet would run as a formula gets a leading apostrophe. Numbers do not.
  std::string csv() const;
  /// A tabular environment, which needs the booktabs package. Columns of figures are aligned.
  std::string latex() const;
  /// A table element.
  std::string html() const;
};

namespace detail {
/// Escapes only what could act as markup within a line, so that "[0.4, 0.6]" and "a_b" stay bare.
std::string markdown_text(std::string_view text);
/// For the content and the quoted attributes of HTML and SVG.
std::string xml_text(std::string_view text);
}  // namespace detail

}  // namespace mctsnet
