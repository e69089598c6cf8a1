// Runs that release 0.1.0 stored, in today's terms.
#pragma once

#include "core/config/config.h"

namespace mctsnet {

/// 1 if a fault that has since been mended touched a run with this config, and otherwise 2, since
/// it would come out the same today.
int released_result_version(const Config& config);

}  // namespace mctsnet
