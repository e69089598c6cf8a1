// The files that ship with the program: in ../share/mctsnet beside an installed one, and otherwise
// in the checkout or the installation that it was linked against.
#pragma once

#include <filesystem>

namespace mctsnet {

std::filesystem::path config_folder();
std::filesystem::path pretrained_folder();
std::filesystem::path labels_folder();
std::filesystem::path plans_folder();
std::filesystem::path results_folder();

namespace detail {

std::filesystem::path program_file();
/// Called before main.
bool link_resources(const char* folder);

/// For the Python package, which has its own beside it.
void choose_resources(const std::filesystem::path& folder);

}  // namespace detail
}  // namespace mctsnet
