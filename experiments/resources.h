// The files that ship with the program: in ../share/mctsnet beside an installed one, and otherwise
// in the checkout that it was built from.
#pragma once

#include <filesystem>

namespace mctsnet {

std::filesystem::path program_file();
std::filesystem::path config_folder();
std::filesystem::path pretrained_folder();
std::filesystem::path results_folder();

}  // namespace mctsnet
