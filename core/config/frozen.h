// A resolved config on its way to another process. Unlike its YAML, this keeps where each value was
// set, by which errors are explained and tuning tells a pinned key from a free one.
#pragma once

#include "core/config/config.h"

namespace mctsnet {

Json freeze(const Config& config);

/// `source` is for messages. Throws InputError if `frozen` is damaged.
Config thaw(const Json& frozen, const std::string& source);

}  // namespace mctsnet
