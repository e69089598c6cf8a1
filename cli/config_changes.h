// Whether a config still describes the run that was begun with another.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/config/config.h"

namespace mctsnet::cli {

/// The dotted key of a setting in which the two differ, passing over `free_keys` and all below
/// them, and over those that say what the machine offers.
std::optional<std::string> differing_key(const Config& first, const Config& second,
                                         std::vector<std::string> free_keys = {});

/// The dotted keys that only `later` has.
std::vector<std::string> added_keys(const Config& earlier, const Config& later);

}  // namespace mctsnet::cli
