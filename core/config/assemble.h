// Composition up to, but without, interpolation.
#pragma once

#include <string_view>
#include <vector>

#include "core/config/compose.h"
#include "core/config/defaults_tree.h"
#include "core/config/node.h"
#include "core/config/override.h"

namespace mctsnet::detail {

/// The origin of the values in the `hydra` node that nobody set.
inline constexpr std::string_view kBuiltIn = "the built-in defaults";

/// The `hydra` node's defaults, then the files, then the value overrides. `overrides` stand in for
/// the request's own and hold no sweep. Throws InputError.
ConfigNode assemble(const ConfigRequest& request, const std::vector<Override>& overrides,
                    Choices choices);

}  // namespace mctsnet::detail
