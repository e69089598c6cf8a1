// Between the host's flat buffers and tensors.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "games/game.h"
#include "nets/torch.h"

namespace mctsnet {

using torch::Tensor;

/// Keeps LibTorch's operations on the calling thread. The project runs whole batches side by side
/// instead, which is faster for small networks and gives the same bits for any thread count.
void use_one_torch_thread();

/// Copies of host values, on the device and of the floating-point type that `options` name.
Tensor float_tensor(std::span<const float> values, torch::IntArrayRef shape,
                    const torch::TensorOptions& options);
Tensor index_tensor(std::span<const std::int64_t> indices, const torch::TensorOptions& options);

/// Under which a profiler sees `to_host`.
inline constexpr const char* kToHostName = "mctsnet::to_host";

/// Contiguous. From a device, this waits for all the work before it.
Tensor to_host(const Tensor& tensor, torch::ScalarType type);

template <class T>
std::vector<T> to_vector(const Tensor& tensor) {
  const Tensor host = to_host(tensor, c10::CppTypeToScalarType<T>());
  return {host.data_ptr<T>(), host.data_ptr<T>() + host.numel()};
}

/// `sums.index_add_(0, indices, rows)`, for contiguous sums and indices, but quicker on the CPU.
Tensor add_rows(const Tensor& sums, const Tensor& indices, const Tensor& rows);

/// Stands in for the log of zero. It is finite, so 0 * log 0 is 0 and not NaN.
inline constexpr double kLogOfZero = -1e9;

/// Log-probabilities over the last dimension's legal entries; no gradient reaches the others.
Tensor masked_log_softmax(const Tensor& logits, const Tensor& legal);

struct Observations {
  Tensor planes;  // [N, planes, height, width]
  Tensor legal;   // [N, A], bool
};

Observations observe(const Game& game, const States& positions, const torch::TensorOptions& options,
                     bool with_hints = false);

}  // namespace mctsnet
