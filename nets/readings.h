// What can be read from a tower, for code that does not include LibTorch.
#pragma once

#include <string>
#include <vector>

namespace mctsnet {

struct Heads {
  bool policy = true;
  bool value = true;
};

/// Of a head with the classes win, draw and loss.
enum class ValueReading {
  /// P(win) - P(loss).
  kExpected,
  /// 1, 0 or -1, for the likeliest.
  kClass,
};

struct TracedLayer {
  std::string name;
  std::vector<float> activations;
};

}  // namespace mctsnet
