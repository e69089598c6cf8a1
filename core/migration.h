// What earlier versions stored, in today's terms. No other code needs to know of them.
#pragma once

#include "core/config/config.h"

namespace mctsnet {

/// Gives a stored config, architecture or training state each key that has been added since, with
/// the value that does what was done without it.
Config migrate(const Config& stored);

/// Takes out those of a search's later keys that have such a value, so that adding a key changes
/// no fingerprint.
void drop_idle_keys(Json& config);

/// For a run that recorded no result version: 1 if a fault that has since been mended touched a
/// run with this config, and otherwise 2, since it would come out the same today.
int released_result_version(const Config& config);

}  // namespace mctsnet
