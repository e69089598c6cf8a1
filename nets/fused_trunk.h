#pragma once

#include <functional>
#include <vector>

#include "nets/eigen/trunk.h"
#include "nets/tensors.h"

namespace mctsnet {

/// Whether `run_fused_trunk` can take these: floats on the CPU that need no gradient themselves.
bool can_fuse_trunk(const Tensor& planes);

/// nets/eigen/trunk.h as one operation of autograd, which can be differentiated once. `parameters`
/// are the cells' bias and then each convolution's weight and bias. To [N, channels, height,
/// width].
Tensor run_fused_trunk(const Tensor& planes, const std::vector<Tensor>& parameters);

/// Whether `run_fused_trunk` gives the maps and the gradients of `plain`, which is a small trunk
/// with these parameters. They are overwritten.
bool fused_trunk_matches(const std::function<Tensor(const Tensor&)>& plain,
                         const std::vector<Tensor>& parameters, const packed::TrunkShape& shape);

}  // namespace mctsnet
