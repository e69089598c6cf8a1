// The one shape of a result: rows of labels, figures and notes. A command's JSON is one row, or has
// them under `rows`. A figure is a number under a name that figures.h knows, with its interval
// under NAME_interval or, for the main one, `interval`.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/json.h"
#include "eval/statistics.h"

namespace mctsnet {

struct Field {
  std::string name;
  std::string text;

  bool operator==(const Field&) const = default;
};
using Fields = std::vector<Field>;

struct Figure {
  std::string name;
  Estimate estimate;

  bool has_interval() const { return estimate.low < estimate.high; }
};

struct ResultRow {
  /// What tells the row from the others of its run.
  Fields labels;
  std::vector<Figure> figures;
  /// Results that have no mean, such as a best move.
  Fields notes;
  /// Whether the others of its run were measured against it.
  bool is_reference = false;
};

/// With those of the `figures` that it has, in their order. A result with none is all notes. Throws
/// Json::exception or std::range_error if it is damaged.
std::vector<ResultRow> result_rows(const Json& result, const std::vector<std::string>& figures);

/// Empty if `row` has no such figure.
std::optional<Estimate> estimate_in(const Json& row, const std::string& name);

/// Throws std::range_error for a number so large that a sum, square or axis would overflow.
double measurement(const Json& value);

/// The field or figure of that name, or null.
template <class Named>
const Named* find_named(const std::vector<Named>& items, std::string_view name) {
  const auto found = std::ranges::find(items, name, &Named::name);
  return found == items.end() ? nullptr : &*found;
}

/// The field's text, or "" if there is no such field.
inline std::string text_of(const Fields& fields, std::string_view name) {
  const Field* field = find_named(fields, name);
  return field != nullptr ? field->text : "";
}

}  // namespace mctsnet
