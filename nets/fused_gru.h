#pragma once

#include "nets/tensors.h"

namespace mctsnet {

/// `cell(input, state)`. For CPU floats its gates are one operation, as they are on CUDA, and have
/// no second derivative.
Tensor run_gru(torch::nn::GRUCell& cell, const Tensor& input, const Tensor& state);

}  // namespace mctsnet
