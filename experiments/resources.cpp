#include "experiments/resources.h"

#include "mctsnet_build_info.h"

namespace mctsnet {
namespace {

std::filesystem::path resource_root() {
  const std::filesystem::path installed =
      program_file().parent_path().parent_path() / "share/mctsnet";
  return std::filesystem::exists(installed / "configs") ? installed : MCTSNET_ROOT;
}

}  // namespace

std::filesystem::path program_file() {
  // Read once: if the file is replaced later, the link's text changes.
  static const std::filesystem::path file = std::filesystem::read_symlink("/proc/self/exe");
  return file;
}

std::filesystem::path config_folder() { return resource_root() / "configs"; }
std::filesystem::path pretrained_folder() { return resource_root() / "paper/models"; }
std::filesystem::path results_folder() { return resource_root() / "paper/results"; }

}  // namespace mctsnet
