// `-m`: a job for each combination of the overrides, each in a process and a folder of its own.
#pragma once

#include "core/config/compose.h"
#include "jobs/command.h"

namespace mctsnet {

/// Checks every job before any starts. In a folder that holds the same sweep, it does only what is
/// unfinished or outdated. `threads` is the cores of the whole sweep, unless it is itself swept or
/// Slurm runs it.
Outcome run_sweep(const Command& command, const ConfigRequest& request);

}  // namespace mctsnet
