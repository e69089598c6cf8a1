#pragma once

#include <string>
#include <vector>

#include "core/config/compose.h"

namespace mctsnet {

/// Whether `hydra.mode` is MULTIRUN, which stands for `-m`. Throws InputError.
bool has_sweep_mode(const ConfigRequest& request);

/// Each job's overrides, for `-m`: the Cartesian product of `hydra.sweeper.params` and the
/// request's overrides, with the rightmost key changing fastest. There is at least one job. The
/// jobs are not composed here. Throws InputError.
std::vector<std::vector<std::string>> expand_sweep(const ConfigRequest& request);

}  // namespace mctsnet
