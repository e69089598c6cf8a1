#pragma once

#include <string>

#include "core/config/compose.h"
#include "jobs/command.h"

namespace mctsnet::cli {

std::string program_help();

/// The groups with their options, and the keys as the request's overrides leave them.
std::string command_help(const Command& command, const ConfigRequest& request);

}  // namespace mctsnet::cli
