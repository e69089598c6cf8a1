// Tables for people.
#pragma once

#include <string>
#include <vector>

#include "eval/statistics.h"

namespace mctsnet {

struct Table {
  std::vector<std::string> header;
  std::vector<std::vector<std::string>> rows;

  /// With columns padded, so that it also reads well as it is. Cells stay text, whatever they hold.
  std::string markdown() const;
};

/// "0.512 [0.478, 0.546]", with all three multiplied by `scale`.
std::string estimate_text(const Estimate& estimate, int decimals, double scale = 1);
/// The same, with a sign on each number.
std::string signed_estimate_text(const Estimate& estimate, int decimals, double scale = 1);

}  // namespace mctsnet
