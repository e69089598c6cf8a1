// The one place where a value head's outputs become values.
//
// A network sees a position from the mover's side, so its values go by seats counted from the
// mover. A game that is won, drawn or lost gets those three classes; any other gets a tanh for
// each player.
#pragma once

#include <span>

#include "games/game.h"
#include "nets/readings.h"

namespace mctsnet {

class ValueReader {
 public:
  explicit ValueReader(const GameSpec& spec, ValueReading reading = ValueReading::kExpected)
      : players_(spec.players),
        max_return_(spec.max_return),
        has_classes_(spec.win_draw_loss),
        reading_(reading) {}

  /// V, the outputs of a value head.
  int size() const { return has_classes_ ? 3 : players_; }

  /// Writes V numbers within [-1, 1]: the classes' probabilities, or the scaled values.
  void write_beliefs(const float* logits, float* beliefs) const;
  /// By seat.
  PlayerValues values(const float* logits, int mover) const;

 private:
  int players_;
  float max_return_;
  bool has_classes_;
  ValueReading reading_;
};

}  // namespace mctsnet
