#include "nets/value_coding.h"

namespace mctsnet {

Tensor ValueCoding::values(const Tensor& logits) const {
  if (!has_classes_) return max_return_ * beliefs(logits);
  const Tensor chances = beliefs(logits);  // [..., (win, draw, loss)]
  const Tensor for_mover = reading_ == ValueReading::kClass
                               ? (1 - chances.argmax(-1)).to(chances.dtype())
                               : chances.select(-1, 0) - chances.select(-1, 2);
  return torch::stack({for_mover, -for_mover}, -1);
}

std::vector<PlayerValues> ValueCoding::values_by_seat(const Tensor& logits, const Game& game,
                                                      const States& positions) const {
  const std::vector<float> from_mover = to_vector<float>(values(logits));
  std::vector<PlayerValues> by_seat(positions.size());
  for (int index = 0; index < positions.size(); ++index) {
    const int mover = game.mover(positions[index]);
    for (int offset = 0; offset < players_; ++offset) {
      by_seat[index][(mover + offset) % players_] = from_mover[(index * players_) + offset];
    }
  }
  return by_seat;
}

Tensor ValueCoding::loss(const Tensor& logits, const Tensor& targets) const {
  if (!has_classes_) {
    return (beliefs(logits) - (targets / max_return_)).square().mean(-1);
  }
  // A value between two classes is split between them, which keeps its expectation.
  const Tensor value = targets.select(-1, 0);
  const Tensor classes = torch::stack({value.relu(), 1 - value.abs(), (-value).relu()}, -1);
  return -(classes * logits.log_softmax(-1)).sum(-1);
}

void append_from_viewpoint(const PlayerValues& values, int viewpoint, int players,
                           std::vector<float>& out) {
  for (int offset = 0; offset < players; ++offset) {
    out.push_back(values[(viewpoint + offset) % players]);
  }
}

}  // namespace mctsnet
