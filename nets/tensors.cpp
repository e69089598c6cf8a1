#include "nets/tensors.h"

#include <ATen/Parallel.h>

namespace mctsnet {

void use_one_torch_thread() {
  // OpenMP and MKL keep this setting for each thread.
  thread_local const bool done = (at::set_num_threads(1), true);
  static_cast<void>(done);
}

Tensor float_tensor(std::span<const float> values, torch::IntArrayRef shape,
                    const torch::TensorOptions& options) {
  Tensor tensor = torch::empty(shape, torch::kFloat);
  check(tensor.numel() == std::ssize(values), "the values fill the shape");
  std::ranges::copy(values, tensor.data_ptr<float>());
  return tensor.to(options.device(), options.dtype());
}

Tensor index_tensor(std::span<const std::int64_t> indices, const torch::TensorOptions& options) {
  const Tensor tensor = torch::empty({std::ssize(indices)}, torch::kLong);
  std::ranges::copy(indices, tensor.data_ptr<std::int64_t>());
  return tensor.to(options.device());
}

Tensor masked_logits(const Tensor& logits, const Tensor& legal) {
  return logits.masked_fill(legal.logical_not(), kLogOfZero);
}

Tensor masked_log_softmax(const Tensor& logits, const Tensor& legal) {
  return masked_logits(logits, legal).log_softmax(-1);
}

Observations observe(const Game& game, const States& positions,
                     const torch::TensorOptions& options) {
  const GameSpec& spec = game.spec();
  const Tensor planes =
      torch::empty({positions.size(), spec.planes, spec.height, spec.width}, torch::kFloat);
  game.encode(positions, {planes.data_ptr<float>(), static_cast<std::size_t>(planes.numel())});

  const Tensor legal = torch::zeros({positions.size(), spec.actions}, torch::kBool);
  bool* const flags = legal.data_ptr<bool>();
  for (int index = 0; index < positions.size(); ++index) {
    for (const Action action : game.legal_actions(positions[index])) {
      flags[(index * spec.actions) + action] = true;
    }
  }
  return {.planes = planes.to(options.device(), options.dtype()),
          .legal = legal.to(options.device())};
}

}  // namespace mctsnet
