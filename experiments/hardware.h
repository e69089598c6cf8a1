// The keys `device` and `precision`.
#pragma once

#include "core/config/config.h"
#include "nets/device.h"

namespace mctsnet {

/// Checks only how they are written. The hardware is the CPU's, on which a config that is meant for
/// another process or machine can be checked without starting CUDA.
Hardware stand_in_hardware(const Config& config);

/// Throws InputError if this build or this machine lacks what they ask for.
Hardware read_hardware(const Config& config);

/// The same check, made in a fork, so that later forks can still use CUDA.
void check_hardware_in_fork(const Config& config);

}  // namespace mctsnet
