// A resolved config on its way to another process. Unlike its YAML, this keeps where each value was
// set, by which errors are explained and tuning tells a pinned key from a free one.
#pragma once

#include "core/config/config.h"

namespace mctsnet {

Json freeze(const Config& config);

/// `source` is for messages. Throws InputError if `frozen` is damaged.
Config thaw(const Json& frozen, const std::string& source);

/// Where each value was set, in the shape of the config.
Json origins_of(const Config& config);

/// A copy in which the values that no override has set have those origins.
Config with_origins(const Config& config, const Json& origins);

}  // namespace mctsnet
