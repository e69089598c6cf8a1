// The files that ship with the program.
#pragma once

#include <filesystem>

namespace mctsnet {

std::filesystem::path config_folder();
std::filesystem::path pretrained_folder();
std::filesystem::path results_folder();

}  // namespace mctsnet
