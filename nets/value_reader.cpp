#include "nets/value_reader.h"

#include <algorithm>
#include <cmath>

namespace mctsnet {

void ValueReader::write_beliefs(const float* logits, float* beliefs) const {
  if (!has_classes_) {
    std::transform(logits, logits + size(), beliefs, [](float logit) { return std::tanh(logit); });
    return;
  }
  const float greatest = *std::max_element(logits, logits + size());
  float total = 0;
  for (int index = 0; index < size(); ++index) {
    beliefs[index] = std::exp(logits[index] - greatest);
    total += beliefs[index];
  }
  for (int index = 0; index < size(); ++index) beliefs[index] /= total;
}

PlayerValues ValueReader::values(const float* logits, int mover) const {
  std::array<float, kMaxPlayers> beliefs{};
  write_beliefs(logits, beliefs.data());
  if (has_classes_) {
    const float expected = beliefs[0] - beliefs[2];  // Of win, draw and loss.
    if (reading_ == ValueReading::kExpected || std::isnan(expected)) {
      return zero_sum(mover, expected);
    }
    return zero_sum(mover, 1.0F - (std::ranges::max_element(beliefs) - beliefs.begin()));
  }
  PlayerValues by_seat{};
  for (int offset = 0; offset < players_; ++offset) {
    by_seat[(mover + offset) % players_] = max_return_ * beliefs[offset];
  }
  return by_seat;
}

}  // namespace mctsnet
