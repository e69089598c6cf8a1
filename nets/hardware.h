// The keys `device` and `precision`.
#pragma once

#include "core/config/config.h"
#include "nets/device.h"

namespace mctsnet {

/// Throws InputError if this build or this machine lacks what they ask for. Processes that name no
/// GPU take the machine's by their `turn`.
Hardware read_hardware(const Config& config, int turn = 0, bool plays_one_position = false);

/// Checks only what this build can do, for a job that it will run elsewhere.
Hardware stand_in_hardware(const Config& config);

}  // namespace mctsnet
