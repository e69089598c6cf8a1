#include "experiments/resources.h"

#include "mctsnet_build_info.h"

namespace mctsnet {

std::filesystem::path config_folder() { return MCTSNET_ROOT "/configs"; }
std::filesystem::path pretrained_folder() { return MCTSNET_ROOT "/paper/models"; }

}  // namespace mctsnet
