// Where values lie along an axis of a plot, and which of them get a tick.
#pragma once

#include <string>
#include <vector>

namespace mctsnet::detail {

class PlotAxis {
 public:
  enum class Scale {
    kLinear,
    kLogarithmic,  ///< Zero, if it is among the values, gets a place of its own before the others.
    kCounts,       ///< Whole numbers: logarithmic if they grow by factors, linear if by steps.
  };

  struct Tick {
    double value = 0;
    std::string text;
  };

  /// Reaches from a round number at or below all of `values` to one at or above them.
  PlotAxis(Scale scale, std::vector<double> values);

  /// From 0 at the first tick to 1 at the last.
  double share(double value) const;
  const std::vector<Tick>& ticks() const { return ticks_; }
  bool is_logarithmic() const { return is_logarithmic_; }

 private:
  double place(double value) const;

  bool is_logarithmic_ = false;
  double place_of_zero_ = 0;
  std::vector<Tick> ticks_;
};

}  // namespace mctsnet::detail
