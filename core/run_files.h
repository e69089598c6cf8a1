// What training leaves in its folder.
#pragma once

#include <string_view>

namespace mctsnet {

/// The weights to use: the last stage's best on validation or, in self-play, its latest.
inline constexpr std::string_view kModelFile = "model.safetensors";
/// The tower as its own stage left it.
inline constexpr std::string_view kTowerFile = "tower.safetensors";
/// All that resuming needs.
inline constexpr std::string_view kCheckpointFile = "checkpoint.safetensors";

}  // namespace mctsnet
