#pragma once

#include "core/config/compose.h"

namespace mctsnet {

/// As `compose`, but where the command line chose another network, data or agent than an
/// experiment was written for, the keys that only other options have are left out.
ComposedConfig compose_job(const ConfigRequest& request);

/// As a quoted string of the override grammar, in which nothing is interpolated.
std::string as_override_text(std::string_view word);

}  // namespace mctsnet
