#include "experiments/resources.h"

#include "mctsnet_build_info.h"

namespace mctsnet {

std::filesystem::path config_folder() { return MCTSNET_ROOT "/configs"; }
std::filesystem::path pretrained_folder() { return MCTSNET_ROOT "/paper/models"; }
std::filesystem::path results_folder() { return MCTSNET_ROOT "/paper/results"; }

}  // namespace mctsnet
