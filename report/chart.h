// A line chart with uncertainty, and its drawing.
#pragma once

#include <string>
#include <vector>

#include "eval/statistics.h"
#include "report/axis.h"

namespace mctsnet::detail {

struct ChartPoint {
  double x = 0;
  Estimate y;
};

/// A named stretch of the x axis, from the end of the one before.
struct ChartStage {
  std::string name;
  double end = 0;

  bool operator==(const ChartStage&) const = default;
};

struct ChartSeries {
  /// A series without a label is left out of the legend.
  std::string label;
  /// In the order in which the line joins them.
  std::vector<ChartPoint> points;
  std::vector<ChartStage> stages;
};

struct Chart {
  enum class Spread { kBand, kBars };

  /// For its file. Never holds text from a user.
  std::string name;
  std::string title;
  std::string caption;
  std::string x_title;
  std::string y_title;
  PlotAxis::Scale x_scale = PlotAxis::Scale::kLinear;
  Spread spread = Spread::kBand;
  /// Each has a point.
  std::vector<ChartSeries> series;
};

/// An svg element that serves both as a file and inside a page.
std::string chart_svg(const Chart& chart);

}  // namespace mctsnet::detail
