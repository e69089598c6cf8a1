#pragma once

#include <filesystem>
#include <vector>

namespace mctsnet {

/// The whole of the `mctsnet` program, with every game and part that the caller's own files have
/// registered. `config_folders` are searched before the built-in one. Returns the exit status.
///
/// Call it once, from main: it takes over the process's signals and its log.
int run_command_line(int argc, char** argv, std::vector<std::filesystem::path> config_folders = {});

}  // namespace mctsnet
