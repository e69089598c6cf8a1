#pragma once

#include <cstdint>
#include <optional>

namespace mctsnet {

struct TrainingResult {
  std::int64_t step = 0;
  /// False if it paused.
  bool finished = false;
  /// Of the weights in the model file. Empty if the last stage was never validated.
  std::optional<double> validation_loss;
  std::optional<double> validation_accuracy;
};

}  // namespace mctsnet
