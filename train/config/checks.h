// The gradient checks, on the search that a training config describes.
#pragma once

#include <functional>
#include <vector>

#include "core/config/config.h"
#include "games/conformance.h"

namespace mctsnet {

/// Reads `network`, `agent`, `trainer.loss`, `trainer.estimator`, `simulations` and `seed`.
std::function<std::vector<Finding>()> prepare_gradient_checks(const Config& config,
                                                              const GamePtr& game);

}  // namespace mctsnet
