// All that PyTorch's GRU cell does after its two products, in one pass over a row.
#pragma once

#include <cstddef>

namespace mctsnet::packed {

/// A row of the products of the input and of the state. Each holds the gates reset, update and new,
/// `step` apart.
template <class Pointer>
struct GateSums {
  Pointer by_input = nullptr;
  Pointer by_state = nullptr;
  std::ptrdiff_t step = 0;
};

/// Writes the next state of `size` numbers.
void run_gates(const GateSums<const float*>& sums, const float* state, int size, float* next);

/// From the gradient of the next state to those of the sums and the state.
void run_gates_backward(const GateSums<const float*>& sums, const float* state, int size,
                        const float* of_next, const GateSums<float*>& of_sums, float* of_state);

}  // namespace mctsnet::packed
