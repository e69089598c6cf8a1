#include "core/resources.h"

#include "core/error.h"

namespace mctsnet {
namespace {

std::filesystem::path& linked_resources() {
  static std::filesystem::path folder;
  return folder;
}

std::filesystem::path& chosen_resources() {
  static std::filesystem::path folder;
  return folder;
}

std::filesystem::path resource_root() {
  if (!chosen_resources().empty()) return chosen_resources();
  const std::filesystem::path installed =
      detail::program_file().parent_path().parent_path() / "share/mctsnet";
  for (const std::filesystem::path& root : {installed, linked_resources()}) {
    std::error_code unreadable;
    if (!root.empty() && std::filesystem::exists(root / "configs", unreadable)) return root;
  }
  throw RunError(
      "the program's configs are neither in {} nor in {}; `make install` keeps them beside it",
      installed.string(), linked_resources().string());
}

}  // namespace

std::filesystem::path config_folder() { return resource_root() / "configs"; }
std::filesystem::path pretrained_folder() { return resource_root() / "paper/models"; }
std::filesystem::path labels_folder() { return resource_root() / "paper/labels"; }
std::filesystem::path plans_folder() { return resource_root() / "paper/plans"; }
std::filesystem::path results_folder() { return resource_root() / "paper/results"; }

std::filesystem::path detail::program_file() {
  // Read once: if the file is replaced later, the link's text changes.
  static const std::filesystem::path file = std::filesystem::read_symlink("/proc/self/exe");
  return file;
}

void detail::choose_resources(const std::filesystem::path& folder) { chosen_resources() = folder; }

bool detail::link_resources(const char* folder) {
  linked_resources() = folder;
  return true;
}

}  // namespace mctsnet
