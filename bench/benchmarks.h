// Speed. docs/performance.md defines each figure. Run it on an idle machine.
#pragma once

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
