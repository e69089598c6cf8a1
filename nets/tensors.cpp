#include "nets/tensors.h"

#include <ATen/Dispatch.h>
#include <ATen/Parallel.h>
#include <ATen/record_function.h>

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

/// On the CPU `index_add_` first sorts the indices, which costs more than the sums.
struct AddRows : torch::autograd::Function<AddRows> {
  static Tensor forward(torch::autograd::AutogradContext* context, const Tensor& sums,
                        const Tensor& indices, const Tensor& rows) {
    context->mark_dirty({sums});
    context->save_for_backward({indices});
    const std::int64_t width = sums.size(1);
    const Tensor dense = rows.contiguous();
    AT_DISPATCH_FLOATING_TYPES(sums.scalar_type(), "add_rows", [&] {
      const scalar_t* row = dense.data_ptr<scalar_t>();
      auto* const first = sums.data_ptr<scalar_t>();
      for (const std::int64_t index :
           std::span(indices.data_ptr<std::int64_t>(), indices.numel())) {
        std::transform(row, row + width, first + (index * width), first + (index * width),
                       std::plus());
        row += width;
      }
    });
    return sums;
  }

  static torch::autograd::variable_list backward(torch::autograd::AutogradContext* context,
                                                 torch::autograd::variable_list of_sums) {
    return {of_sums[0], Tensor(), of_sums[0].index_select(0, context->get_saved_variables()[0])};
  }
};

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
  RECORD_FUNCTION(kToHostName, c10::ArrayRef<const c10::IValue>());
  const Tensor values = tensor.detach();
  if (values.is_cpu()) return values.to(type).contiguous();
  return host_buffer(values.sizes(), values.scalar_type(), values.device()).copy_(values).to(type);
}

Tensor add_rows(const Tensor& sums, const Tensor& indices, const Tensor& rows) {
  if (!sums.is_cpu() || rows.dim() != 2) return sums.index_add_(0, indices, rows);
  return AddRows::apply(sums, indices, rows);
}

Tensor masked_log_softmax(const Tensor& logits, const Tensor& legal) {
  return logits.masked_fill(legal.logical_not(), kLogOfZero).log_softmax(-1);
}

Observations observe(const Game& game, const States& positions, const torch::TensorOptions& options,
                     bool with_hints) {
  const GameSpec& spec = game.spec();
  const int depth = spec.planes + (with_hints ? spec.hints.planes : 0);
  const Tensor planes = host_buffer({positions.size(), depth, spec.height, spec.width},
                                    torch::kFloat, options.device());
  encode_for_network(game, positions, with_hints,
                     {planes.data_ptr<float>(), static_cast<std::size_t>(planes.numel())});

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
