// The two ways in which a tree changes: a file is merged into it, or an override edits it.
#pragma once

#include <string>

#include "core/config/node.h"
#include "core/config/override.h"

namespace mctsnet::detail {

/// Maps merge and everything else is replaced, except that "???" yields to an existing value.
/// `key` is the target's dotted key. Throws InputError.
void merge(ConfigNode& target, const ConfigNode& source, const std::string& key);

/// Throws InputError at the first key, in maps at any depth, that `source` has and `known` lacks.
void reject_new_keys(const ConfigNode& known, const ConfigNode& source, const std::string& key);

/// Applies an override of a value, which must not be a sweep. Throws InputError.
void apply_override(ConfigNode& root, const Override& edit);

}  // namespace mctsnet::detail
