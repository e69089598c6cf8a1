#include "nets/value_coding.h"

namespace mctsnet {

std::vector<PlayerValues> ValueCoding::values_by_seat(const Tensor& logits, const Game& game,
                                                      const States& positions) const {
  const std::vector<float> on_host = to_vector<float>(logits);
  std::vector<PlayerValues> by_seat(positions.size());
  for (int index = 0; index < positions.size(); ++index) {
    by_seat[index] = reader_.values(&on_host[index * size()], game.mover(positions[index]));
  }
  return by_seat;
}

Tensor ValueCoding::scaled_values(const Tensor& logits) const {
  if (!has_classes_) return beliefs(logits);
  const std::vector<Tensor> classes = beliefs(logits).unbind(1);
  return torch::stack({classes[0] - classes[2], classes[2] - classes[0]}, 1);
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
  write_from_viewpoint(values, viewpoint, players, std::back_inserter(out));
}

}  // namespace mctsnet
