#include "nets/tensors.h"

#include <ATen/Parallel.h>

namespace mctsnet {
namespace {

/// For CUDA it is pinned, so that a copy from it is queued and the host need not wait.
Tensor host_buffer(torch::IntArrayRef shape, torch::ScalarType type, torch::Device other_end) {
  return torch::empty(shape, torch::dtype(type).pinned_memory(other_end.is_cuda()));
}

/// LibTorch keeps a pinned buffer from being used again until the copy is done.
Tensor upload(const Tensor& buffer, torch::Device device) {
  return buffer.to(device, /*non_blocking=*/device.is_cuda());
}

}  // namespace

void use_one_torch_thread() {
  // OpenMP and MKL keep this setting for each thread.
  thread_local const bool done = (at::set_num_threads(1), true);
  static_cast<void>(done);
}

Tensor float_tensor(std::span<const float> values, torch::IntArrayRef shape,
                    const torch::TensorOptions& options) {
  const Tensor tensor = host_buffer(shape, torch::kFloat, options.device());
  check(tensor.numel() == std::ssize(values), "the values fill the shape");
  std::ranges::copy(values, tensor.data_ptr<float>());
  return upload(tensor, options.device()).to(options.dtype());
}

Tensor index_tensor(std::span<const std::int64_t> indices, const torch::TensorOptions& options) {
  const Tensor tensor = host_buffer({std::ssize(indices)}, torch::kLong, options.device());
  std::ranges::copy(indices, tensor.data_ptr<std::int64_t>());
  return upload(tensor, options.device());
}

Tensor to_host(const Tensor& tensor, torch::ScalarType type) {
  const Tensor values = tensor.detach();
  if (values.is_cpu()) return values.to(type).contiguous();
  return host_buffer(values.sizes(), values.scalar_type(), values.device()).copy_(values).to(type);
}

Tensor add_rows(const Tensor& sums, const Tensor& indices, const Tensor& rows) {
  return sums.is_cpu() ? sums.index_add_(0, indices, rows)
                       : sums.index_put_({indices}, rows, /*accumulate=*/true);
}

Tensor masked_log_softmax(const Tensor& logits, const Tensor& legal) {
  return logits.masked_fill(legal.logical_not(), kLogOfZero).log_softmax(-1);
}

Observations observe(const Game& game, const States& positions,
                     const torch::TensorOptions& options) {
  const GameSpec& spec = game.spec();
  const Tensor planes = host_buffer({positions.size(), spec.planes, spec.height, spec.width},
                                    torch::kFloat, options.device());
  game.encode(positions, {planes.data_ptr<float>(), static_cast<std::size_t>(planes.numel())});

  const Tensor legal =
      host_buffer({positions.size(), spec.actions}, torch::kBool, options.device()).zero_();
  bool* const flags = legal.data_ptr<bool>();
  for (int index = 0; index < positions.size(); ++index) {
    for (const Action action : game.legal_actions(positions[index])) {
      flags[(index * spec.actions) + action] = true;
    }
  }
  return {.planes = upload(planes, options.device()).to(options.dtype()),
          .legal = upload(legal, options.device())};
}

}  // namespace mctsnet
