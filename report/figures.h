// What each figure of a result means, and how it is shown to people.
#pragma once

#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "eval/statistics.h"

namespace mctsnet {

inline constexpr double kUnbounded = std::numeric_limits<double>::infinity();

/// Ends the name of a figure's paired difference from the first arm of an ablation.
inline constexpr std::string_view kFromFirstArm = "_vs_first";

struct FigureStyle {
  std::string name;
  /// Empty for a figure that only plots, CSV and JSON carry.
  std::string title;
  /// Empty where the title says it all.
  std::string meaning;
  int decimals = 0;
  double scale = 1;
  /// The values that it can take.
  double least = 0;
  double most = kUnbounded;
  bool is_signed = false;
};

/// An unknown name is its own title, and has three decimals.
FigureStyle style_of(std::string_view name);

/// The figures that a report shows, in its order.
const std::vector<std::string>& reported_figures();

/// "95.0 [94.4, 95.6]", or "95.0" if it has no interval.
std::string figure_text(const Estimate& estimate, const FigureStyle& style);

}  // namespace mctsnet
