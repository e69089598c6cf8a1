#include "report/chart.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include <fmt/format.h>

#include "report/table.h"

namespace mctsnet::detail {
namespace {

constexpr double kWidth = 720;
constexpr double kLeft = 72;
constexpr double kRight = kWidth - 28;
constexpr double kPlotHeight = 320;
/// Keeps the markers at either end clear of the frame.
constexpr double kInset = 20;
constexpr double kMarkerWidth = 9;
constexpr double kLineHeight = 18;
constexpr std::size_t kLettersInLine = 84;
constexpr std::size_t kMostMarkers = 30;

/// Okabe and Ito's colours, which colour-blind readers can tell apart, less their faint yellow.
constexpr auto kColours = std::to_array<std::string_view>(
    {"#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000"});
/// Paths from a marker's centre. With the colours they make 35 looks before one repeats.
constexpr auto kMarkers = std::to_array<std::string_view>({
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",  // Circle.
    "m-3.5-3.5h7v7h-7z",                  // Square.
    "m0-5 4.5 8h-9z",                     // Triangle.
    "m0-5 5 5-5 5-5-5z",                  // Diamond.
    "m0 5 4.5-8h-9z",                     // Triangle on its tip.
});

std::string_view colour_of(std::size_t series) { return kColours[series % kColours.size()]; }

/// SVG does not wrap text. Breaks at spaces where there are any, and never inside a UTF-8 letter.
std::vector<std::string_view> wrapped(std::string_view text) {
  std::vector<std::string_view> lines;
  while (text.size() > kLettersInLine) {
    std::size_t end = text.rfind(' ', kLettersInLine);
    if (end == std::string_view::npos || end == 0) end = kLettersInLine;
    while (end > 1 && (text[end] & 0xC0) == 0x80) --end;
    lines.push_back(text.substr(0, end));
    text.remove_prefix(text[end] == ' ' ? end + 1 : end);
  }
  if (!text.empty()) lines.push_back(text);
  return lines;
}

PlotAxis x_axis_of(const Chart& chart) {
  std::vector<double> values;
  for (const ChartSeries& series : chart.series) {
    if (!series.stages.empty()) values.push_back(0);
    for (const ChartPoint& point : series.points) values.push_back(point.x);
  }
  return {chart.x_scale, std::move(values)};
}

PlotAxis y_axis_of(const Chart& chart) {
  std::vector<double> values;
  for (const ChartSeries& series : chart.series) {
    for (const ChartPoint& point : series.points) {
      values.insert(values.end(), {point.y.low, point.y.value, point.y.high});
    }
  }
  return {PlotAxis::Scale::kLinear, std::move(values)};
}

/// Draws from the top down: heading, plot, legend.
class ChartDrawing {
 public:
  explicit ChartDrawing(const Chart& chart)
      : chart_(chart), x_axis_(x_axis_of(chart)), y_axis_(y_axis_of(chart)) {
    text(kLeft, 26, chart.title, R"(font-size="16" font-weight="bold")");
    top_ = paragraph(kLeft, 46, chart.caption, R"(fill="#555")") + 10;
    axes();
    stages();
    for (std::size_t series = 0; series < chart.series.size(); ++series) spread(series);
    for (std::size_t series = 0; series < chart.series.size(); ++series) curve(series);
    height_ = legend(bottom() + 68);
  }

  std::string svg() const {
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" )"
        R"(viewBox="0 0 {0:.0f} {1:.0f}" role="img" font-family="sans-serif" font-size="13">)"
        "\n<title>{2}</title>\n"
        R"(<rect width="100%" height="100%" fill="#fff"/>)"
        "\n{3}</svg>\n",
        kWidth, height_, xml_text(chart_.title), body_);
  }

 private:
  double bottom() const { return top_ + kPlotHeight; }
  double x_of(double value) const {
    return kLeft + kInset + (x_axis_.share(value) * (kRight - kLeft - (2 * kInset)));
  }
  double y_of(double value) const { return bottom() - (y_axis_.share(value) * kPlotHeight); }

  /// Points with bars that share an x stand side by side, so that none hides another.
  double x_of(const ChartPoint& point, std::size_t series) const {
    const auto shares_x = [&](const ChartSeries& other) {
      return std::ranges::count(other.points, point.x, &ChartPoint::x) > 0;
    };
    if (chart_.spread == Chart::Spread::kBand) return x_of(point.x);
    const auto others = static_cast<double>(std::ranges::count_if(chart_.series, shares_x) - 1);
    const auto before = static_cast<double>(
        std::count_if(chart_.series.begin(), chart_.series.begin() + series, shares_x));
    const double gap = std::min(kMarkerWidth, 2 * kInset / std::max(others, 1.0));
    return x_of(point.x) + (gap * (before - (others / 2)));
  }

  /// Adds a corner to a path, or begins it there.
  void extend(std::string& steps, const ChartPoint& point, std::size_t series, double y) const {
    steps +=
        fmt::format("{}{:.1f} {:.1f}", steps.empty() ? 'M' : 'L', x_of(point, series), y_of(y));
  }

  void path(std::string_view steps, std::string_view style) {
    body_ += fmt::format("<path d=\"{}\" {}/>\n", steps, style);
  }

  void line(double x1, double y1, double x2, double y2, std::string_view colour,
            std::string_view style = "") {
    path(fmt::format("M{:.1f} {:.1f}L{:.1f} {:.1f}", x1, y1, x2, y2),
         fmt::format(R"(stroke="{}" {})", colour, style));
  }

  void text(double x, double y, std::string_view content, std::string_view style) {
    body_ += fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" {}>{}</text>\n", x, y, style,
                         xml_text(content));
  }

  /// Returns the baseline of the line that would follow.
  double paragraph(double x, double y, std::string_view content, std::string_view style) {
    for (const std::string_view piece : wrapped(content)) {
      text(x, y, piece, style);
      y += kLineHeight;
    }
    return y;
  }

  void marker(double x, double y, std::size_t series) {
    path(fmt::format("M{:.1f} {:.1f}{}", x, y, kMarkers[series % kMarkers.size()]),
         fmt::format(R"(fill="{}")", colour_of(series)));
  }

  void axes() {
    for (const PlotAxis::Tick& tick : y_axis_.ticks()) {
      line(kLeft, y_of(tick.value), kRight, y_of(tick.value), "#e6e6e6");
      text(kLeft - 8, y_of(tick.value) + 4, tick.text, R"(text-anchor="end")");
    }
    for (const PlotAxis::Tick& tick : x_axis_.ticks()) {
      line(x_of(tick.value), bottom(), x_of(tick.value), bottom() + 5, "#333");
      text(x_of(tick.value), bottom() + 20, tick.text, R"(text-anchor="middle")");
    }
    line(kLeft, top_, kLeft, bottom(), "#333");
    line(kLeft, bottom(), kRight, bottom(), "#333");
    text((kLeft + kRight) / 2, bottom() + 42,
         chart_.x_title + (x_axis_.is_logarithmic() ? " (log scale)" : ""),
         R"(text-anchor="middle")");
    text(-(top_ + bottom()) / 2, 20, chart_.y_title,
         R"svg(text-anchor="middle" transform="rotate(-90)")svg");
  }

  /// Stages that all series share are named above the plot. Others only get their series' colour.
  void stages() {
    const std::vector<ChartStage>& first = chart_.series.front().stages;
    const bool are_shared = std::ranges::all_of(
        chart_.series, [&](const ChartSeries& series) { return series.stages == first; });
    for (std::size_t series = 0; series < (are_shared ? 1 : chart_.series.size()); ++series) {
      const std::vector<ChartStage>& own = chart_.series[series].stages;
      double start = 0;
      for (const ChartStage& stage : own) {
        if (are_shared) {
          text((x_of(start) + x_of(stage.end)) / 2, top_ - 6, stage.name + " stage",
               R"(text-anchor="middle" font-style="italic" fill="#555")");
        }
        if (&stage != &own.back()) {
          line(x_of(stage.end), top_, x_of(stage.end), bottom(),
               are_shared ? "#777" : colour_of(series), R"(stroke-dasharray="4 4")");
        }
        start = stage.end;
      }
    }
  }

  void spread(std::size_t series) {
    const std::vector<ChartPoint>& points = chart_.series[series].points;
    if (chart_.spread == Chart::Spread::kBand && points.size() > 1) {
      std::string outline;
      for (const ChartPoint& point : points) extend(outline, point, series, point.y.high);
      for (const ChartPoint& point : std::views::reverse(points)) {
        extend(outline, point, series, point.y.low);
      }
      path(outline + 'z', fmt::format(R"(fill="{}" fill-opacity="0.18")", colour_of(series)));
      return;
    }
    for (const ChartPoint& point : points) {
      if (point.y.low == point.y.high) continue;
      path(fmt::format("M{:.1f} {:.1f}m-3 0h6m-3 0V{:.1f}m-3 0h6", x_of(point, series),
                       y_of(point.y.low), y_of(point.y.high)),
           fmt::format(R"(fill="none" stroke="{}")", colour_of(series)));
    }
  }

  void curve(std::size_t series) {
    const std::vector<ChartPoint>& points = chart_.series[series].points;
    std::string steps;
    for (const ChartPoint& point : points) extend(steps, point, series, point.y.value);
    path(steps, fmt::format(R"(fill="none" stroke="{}" stroke-width="2" stroke-linejoin="round")",
                            colour_of(series)));
    const std::size_t stride = (points.size() + kMostMarkers - 1) / kMostMarkers;
    for (std::size_t index = 0; index < points.size(); index += stride) {
      marker(x_of(points[index], series), y_of(points[index].y.value), series);
    }
  }

  /// Below the plot, where labels of any length and number fit. Returns where it ends.
  double legend(double y) {
    for (std::size_t series = 0; series < chart_.series.size(); ++series) {
      if (chart_.series[series].label.empty()) continue;
      line(kLeft, y - 4, kLeft + 24, y - 4, colour_of(series), R"(stroke-width="2")");
      marker(kLeft + 12, y - 4, series);
      y = paragraph(kLeft + 32, y, chart_.series[series].label, "");
    }
    return y - 4;
  }

  const Chart& chart_;
  PlotAxis x_axis_;
  PlotAxis y_axis_;
  double top_ = 0;
  double height_ = 0;
  std::string body_;
};

}  // namespace

std::string chart_svg(const Chart& chart) { return ChartDrawing(chart).svg(); }

}  // namespace mctsnet::detail
