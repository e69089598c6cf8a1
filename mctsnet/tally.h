// The tally of tally_rule.h in tensors, with gradients.
#pragma once

#include "mctsnet/parts.h"
#include "mctsnet/tally_rule.h"

namespace mctsnet::detail {

/// The columns that follow a new node's h, from its scaled values [N, P].
inline Tensor first_tally(const Tensor& values) { return torch::cat({values, values}, 1); }

/// Of rows [N, H]: h alone, and the mean values, which are undefined without a tally.
Tensor learned_part(const Shapes& shapes, const Tensor& rows);
Tensor mean_values(const Shapes& shapes, const Tensor& rows);

/// `updated` [E, H], with the tally of `parent` after a simulation through `child`.
Tensor with_tally(const Shapes& shapes, const Tensor& updated, const Tensor& parent,
                  const Tensor& child, const Edges& edges);

/// Fills in `mean_value` and `child_advantage`, if there is a tally.
void name_tally(const Shapes& shapes, Neighbourhood& nodes);

}  // namespace mctsnet::detail
