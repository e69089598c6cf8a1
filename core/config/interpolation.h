#pragma once

#include "core/config/node.h"

namespace mctsnet::detail {

/// Replaces every "${...}" in the tree by its value, and marks the values that were referred to.
/// Every "${now:...}" sees the same instant. Throws InputError.
void resolve_interpolations(ConfigNode& root);

}  // namespace mctsnet::detail
