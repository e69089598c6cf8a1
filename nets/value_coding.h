// A value head as training sees it: tensors in, and the targets that value_reader.h reads back.
#pragma once

#include "nets/tensors.h"
#include "nets/value_reader.h"

namespace mctsnet {

class ValueCoding {
 public:
  explicit ValueCoding(const GameSpec& spec, ValueReading reading = ValueReading::kExpected)
      : reader_(spec, reading), max_return_(spec.max_return), has_classes_(spec.win_draw_loss) {}

  /// V, the outputs of a value head.
  int size() const { return reader_.size(); }

  /// [..., V] to [..., V] within [-1, 1]: the classes' probabilities, or the scaled values.
  Tensor beliefs(const Tensor& logits) const {
    return has_classes_ ? logits.softmax(-1) : logits.tanh();
  }

  /// [N, V] to [N, P]: the values, the mover's first, in units of the greatest return.
  Tensor scaled_values(const Tensor& logits) const;

  /// [N, V] to each position's values by seat.
  std::vector<PlayerValues> values_by_seat(const Tensor& logits, const Game& game,
                                           const States& positions) const;

  /// [..., V] against values [..., P], the mover first, to [...].
  Tensor loss(const Tensor& logits, const Tensor& targets) const;

 private:
  ValueReader reader_;
  float max_return_;
  bool has_classes_;
};

/// Appends `values` to `out`, starting with `viewpoint`'s.
void append_from_viewpoint(const PlayerValues& values, int viewpoint, int players,
                           std::vector<float>& out);

}  // namespace mctsnet
