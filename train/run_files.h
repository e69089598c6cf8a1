// What training leaves in its folder.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace mctsnet {

/// The weights to use: the last stage's best on validation or, in self-play, its latest.
inline constexpr std::string_view kModelFile = "model.safetensors";
/// The tower as its own stage left it.
inline constexpr std::string_view kTowerFile = "tower.safetensors";
/// All that resuming needs.
inline constexpr std::string_view kCheckpointFile = "checkpoint.safetensors";

struct TrainingResult {
  std::int64_t step = 0;
  /// False if it paused.
  bool finished = false;
  /// Of the weights in the model file. Empty if the last stage was never validated.
  std::optional<double> validation_loss;
  std::optional<double> validation_accuracy;
};

}  // namespace mctsnet
