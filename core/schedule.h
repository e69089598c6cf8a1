#pragma once

#include "core/config/config.h"

namespace mctsnet {

/// A setting that may change over training.
struct Schedule {
  enum class Shape { kLinear, kCosine };

  double start = 0;
  double end = 0;
  Shape shape = Shape::kLinear;
  /// The share of training over which the value first rises from nothing.
  double warmup = 0;

  static Schedule constant(double value) { return {.start = value, .end = value}; }

  /// From a number, or a map of `start`, `end` and optionally `shape` and `warmup`.
  static Schedule read(const Config& config, double least, double most);

  /// `progress` runs from 0 to 1.
  double at(double progress) const;
};

}  // namespace mctsnet
