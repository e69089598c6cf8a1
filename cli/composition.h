#pragma once

#include "core/config/compose.h"

namespace mctsnet::cli {

/// As `compose`, but where the command line chose another network, data or agent than an
/// experiment was written for, the keys that only other options have are left out.
ComposedConfig compose_job(const ConfigRequest& request);

}  // namespace mctsnet::cli
