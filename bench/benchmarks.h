// Speed, on one thread. Each figure is the median of repeats after a warm-up, and the two sides of
// a ratio are timed in the same run. Run it on an idle machine.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "core/config/config.h"
#include "games/game.h"

namespace mctsnet {

using BenchResults = std::vector<std::pair<std::string, double>>;

/// Reads and checks the config of `mctsnet bench`.
std::function<BenchResults()> prepare_benchmarks(const Config& config, const GamePtr& game);

}  // namespace mctsnet
