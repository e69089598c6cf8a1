#pragma once

#include <string>

namespace mctsnet::cli {

/// To be sourced. It asks the program, with `--complete LINE`, at each press of the tab key.
std::string bash_completion_script(const std::string& program);

/// What the last word of a command line may become, one a line.
std::string completions(const std::string& line);

}  // namespace mctsnet::cli
