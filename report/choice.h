// Which rows and columns of a report are wanted.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/run_groups.h"

namespace mctsnet {

/// Each is empty for the usual ones.
struct TableChoice {
  /// A row is kept if one of these is its agent, or its value of a key that differs.
  std::optional<std::vector<std::string>> rows;
  /// Figures and notes, by their names in CSV and in this order.
  std::optional<std::vector<std::string>> columns;
};

namespace detail {

/// With only those rows and columns.
Study chosen_from(Study study, const TableChoice& choice);

/// What a sweep ends with and a report opens with: of several comparisons, their arms.
Study main_view(const Study& study, const TableChoice& choice);

/// Throws InputError, with those that there are, for a row or column that no study has.
void check_choice(const std::vector<Study>& studies, const TableChoice& choice);

}  // namespace detail
}  // namespace mctsnet
