#pragma once

#include <string>

#include "core/json.h"

namespace mctsnet {

/// Such as "0.1.0".
std::string release_number();

/// Such as "mctsnet 0.1.0 (3f2a9c1)".
std::string version_text();

/// The program, its libraries, the machine and the time: what it takes to repeat a run.
Json provenance();

}  // namespace mctsnet
