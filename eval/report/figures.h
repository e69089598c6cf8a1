// How each figure of a result is shown to people.
#pragma once

#include <limits>
#include <string>
#include <string_view>

#include "eval/report/stored_run.h"

namespace mctsnet::detail {

struct FigureStyle {
  std::string_view name;
  /// Empty for a figure that only plots, CSV and JSON carry.
  std::string_view title;
  int decimals = 0;
  double scale = 1;
  bool is_signed = false;
  double least = 0;
  double most = std::numeric_limits<double>::infinity();
};

const FigureStyle& style_of(std::string_view name);

/// "95.0 [94.4, 95.6]", or "95.0" if it has no interval.
std::string figure_text(const Figure& figure);

}  // namespace mctsnet::detail
