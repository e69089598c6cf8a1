// A memory's last 2P numbers may be a tally, which is backed up by a fixed rule and not by β: the
// mean of the tower's values below the node, and the latest of them. Both go by seats from the
// node's viewpoint, in units of the greatest return.
//
// That mean is classic search's whole knowledge of a node. A network can learn to keep it, but only
// roughly, and where the tower is unsure a precise mean of many guesses is what decides.
#pragma once

#include "mctsnet/parts.h"

namespace mctsnet::detail {

/// `updated` [E, H], with the tally of `parent` after a simulation through `child`.
Tensor with_tally(const Shapes& shapes, const Tensor& updated, const Tensor& parent,
                  const Tensor& child, const Edges& edges);

/// [E, 1]: by how much each child's mean is better for its parent's mover than the parent's own.
Tensor tallied_advantages(const Shapes& shapes, const Neighbourhood& nodes);

}  // namespace mctsnet::detail
