// The tally: a node's statistics that are backed up by a fixed rule, and not by β. They are the
// mean of the tower's values below the node, and the latest of them; both by seats from the node's
// viewpoint, in units of the greatest return.
//
// That mean is classic search's whole knowledge of a node. A network can learn to keep it, but only
// roughly, and where the tower is unsure a precise mean of many guesses is what decides.
//
// The networks read h and the tally side by side, so a node's row holds both. Only this file, in
// floats, and tally.h, in tensors, know where.
#pragma once

#include <span>

#include "games/game.h"
#include "mctsnet/shapes.h"

namespace mctsnet::detail {

class TallyRule {
 public:
  explicit TallyRule(const Shapes& shapes) : shapes_(shapes) {}

  int mean_offset() const { return shapes_.learned_size(); }
  int latest_offset() const { return mean_offset() + shapes_.players; }

  /// `values` go by seats from the node's viewpoint.
  void begin(const PlayerValues& values, float* row) const;
  /// `message` is a child's row, and then its edge's transition and statistics.
  void back_up(const float* parent, const float* message, float* updated) const;
  float advantage(const float* parent, const float* message) const;

 private:
  /// What a child's `values` make its move worth to a seat, counted from the parent's viewpoint.
  float worth_above(const float* values, const float* transition, int seat) const;

  Shapes shapes_;
};

}  // namespace mctsnet::detail
