// The one place where a value head's outputs become values, and values become its targets.
//
// A network sees a position from the mover's side, so its values go by seats counted from the
// mover. A game that is won, drawn or lost gets those three classes; any other gets a tanh for
// each player.
#pragma once

#include "nets/readings.h"
#include "nets/tensors.h"

namespace mctsnet {

class ValueCoding {
 public:
  explicit ValueCoding(const GameSpec& spec, ValueReading reading = ValueReading::kExpected)
      : players_(spec.players),
        max_return_(spec.max_return),
        has_classes_(spec.win_draw_loss),
        reading_(reading) {}

  /// V, the outputs of a value head.
  int size() const { return has_classes_ ? 3 : players_; }

  /// [..., V] to [..., V] within [-1, 1]: the classes' probabilities, or the scaled values.
  Tensor beliefs(const Tensor& logits) const {
    return has_classes_ ? logits.softmax(-1) : logits.tanh();
  }

  /// [..., V] to [..., P], the mover first.
  Tensor values(const Tensor& logits) const;
  /// [N, V] to each position's values by seat.
  std::vector<PlayerValues> values_by_seat(const Tensor& logits, const Game& game,
                                           const States& positions) const;

  /// [..., V] against values [..., P], the mover first, to [...].
  Tensor loss(const Tensor& logits, const Tensor& targets) const;

 private:
  int players_;
  float max_return_;
  bool has_classes_;
  ValueReading reading_;
};

/// Appends `values` to `out`, starting with `viewpoint`'s.
void append_from_viewpoint(const PlayerValues& values, int viewpoint, int players,
                           std::vector<float>& out);

}  // namespace mctsnet
