// A device for machines that have none. It computes on the CPU, but like a GPU it refuses to mix
// its tensors with the host's, and it counts the times that the host has to wait for it.
#pragma once

#include "nets/torch.h"

#if TORCH_VERSION_MAJOR == 2 && TORCH_VERSION_MINOR >= 10
#define MCTSNET_HAS_STAND_IN_DEVICE

#include <atomic>

#include <ATen/EmptyTensor.h>
#include <ATen/detail/PrivateUse1HooksInterface.h>
#include <ATen/native/CPUFallback.h>
#include <ATen/ops/_reshape_alias_native.h>
#include <ATen/ops/as_strided_native.h>
#include <ATen/ops/view_native.h>
#include <c10/core/impl/DeviceGuardImplInterface.h>
#include <c10/core/impl/alloc_cpu.h>
#include <torch/library.h>

namespace mctsnet::stand_in {

using at::Tensor;

inline constexpr at::DeviceType kType = at::DeviceType::PrivateUse1;
inline std::atomic<int> waits = 0;
inline thread_local bool is_computing = false;

struct Memory final : at::Allocator {
  at::DataPtr allocate(std::size_t bytes) override {
    void* const data = c10::alloc_cpu(bytes);
    return {data, data, c10::free_cpu, {kType, 0}};
  }
  void copy_data(void* to, const void* from, std::size_t bytes) const override {
    default_copy_data(to, from, bytes);
  }
};

struct Guard final : c10::impl::NoOpDeviceGuardImpl<kType> {
  at::Device exchangeDevice(at::Device /*device*/) const override { return getDevice(); }
  at::Device getDevice() const override { return {kType, 0}; }
  c10::Stream getStream(at::Device /*device*/) const noexcept override {
    return c10::Stream(c10::Stream::DEFAULT, getDevice());
  }
  c10::Stream getDefaultStream(at::Device device) const override { return getStream(device); }
  c10::Stream exchangeStream(c10::Stream stream) const noexcept override { return stream; }
  void record(void** /*event*/, const c10::Stream& /*stream*/, c10::DeviceIndex /*index*/,
              c10::EventFlag /*flag*/) const override {}
  void block(void* /*event*/, const c10::Stream& /*stream*/) const override {}
};

struct Hooks final : at::PrivateUse1HooksInterface {
  bool hasPrimaryContext(c10::DeviceIndex /*index*/) const override { return true; }
};

inline Tensor empty_strided(at::IntArrayRef shape, at::IntArrayRef strides,
                            std::optional<at::ScalarType> type,
                            std::optional<at::Layout> /*layout*/,
                            std::optional<at::Device> /*device*/, std::optional<bool> /*pinned*/) {
  static Memory memory;
  return at::detail::empty_strided_generic(shape, strides, &memory,
                                           c10::DispatchKeySet(c10::DispatchKey::PrivateUse1),
                                           c10::dtype_or_default(type));
}

inline Tensor empty(at::IntArrayRef shape, std::optional<at::ScalarType> type,
                    std::optional<at::Layout> /*layout*/, std::optional<at::Device> /*device*/,
                    std::optional<bool> /*pinned*/, std::optional<at::MemoryFormat> format) {
  return stand_in::empty_strided(shape, at::empty(shape, at::kMeta, format).strides(), type, {}, {},
                                 {});
}

/// The same memory.
inline Tensor as_host(const Tensor& tensor) {
  return tensor.is_cpu()
             ? tensor
             : at::from_blob(tensor.data_ptr(), tensor.sizes(), tensor.strides(), tensor.dtype());
}

inline Tensor copy_from(const Tensor& from, const Tensor& to, bool /*non_blocking*/) {
  if (to.is_cpu() && !is_computing) ++waits;
  as_host(to).copy_(as_host(from));
  return to;
}

inline Tensor copy_from_and_resize(const Tensor& from, const Tensor& to) {
  if (to.sizes() != from.sizes()) {
    const Tensor room = at::empty(from.sizes(), to.options());
    to.unsafeGetTensorImpl()->set_storage_keep_dtype(room.storage());
    to.unsafeGetTensorImpl()->set_sizes_and_strides(room.sizes(), room.strides(), 0);
  }
  return copy_from(from, to, false);
}

inline void compute_on_host(const c10::OperatorHandle& operation, torch::jit::Stack* stack) {
  const std::string& name = operation.schema().name();
  const auto refuse_host = [&](const Tensor& tensor) {
    TORCH_CHECK(!tensor.defined() || !tensor.is_cpu() || tensor.dim() == 0, name, " mixes devices");
  };
  for (const c10::IValue& argument :
       torch::jit::last(stack, operation.schema().arguments().size())) {
    if (argument.isTensor()) refuse_host(argument.toTensor());
    if (argument.isTensorList()) std::ranges::for_each(argument.toTensorVector(), refuse_host);
  }
  // Their results are numbers or shapes that the host must know before it goes on.
  if (name == "aten::_local_scalar_dense" || name == "aten::nonzero" ||
      name == "aten::masked_select")
    ++waits;
  is_computing = true;
  at::native::cpu_fallback(operation, stack);
  is_computing = false;
}

/// LibTorch has these two only for the CPU and for devices that bring their own.
inline Tensor convolution(const Tensor& input, const Tensor& weight,
                          const std::optional<Tensor>& bias, at::IntArrayRef /*stride*/,
                          at::IntArrayRef padding, at::IntArrayRef /*dilation*/,
                          bool /*transposed*/, at::IntArrayRef /*output_padding*/,
                          std::int64_t /*groups*/) {
  const Tensor patches = at::im2col(input, weight.sizes().slice(2), {1, 1}, padding, {1, 1});
  return (weight.flatten(1).matmul(patches) + bias->unsqueeze(1))
      .unflatten(2, input.sizes().slice(2));
}

inline Tensor gru_cell(const Tensor& input, const Tensor& state, const Tensor& input_weight,
                       const Tensor& state_weight, const std::optional<Tensor>& input_bias,
                       const std::optional<Tensor>& state_bias) {
  const std::vector<Tensor> of_input = at::linear(input, input_weight, input_bias).chunk(3, 1);
  const std::vector<Tensor> of_state = at::linear(state, state_weight, state_bias).chunk(3, 1);
  const Tensor fresh = (of_input[2] + ((of_input[0] + of_state[0]).sigmoid() * of_state[2])).tanh();
  return fresh + ((of_input[1] + of_state[1]).sigmoid() * (state - fresh));
}

/// Its name for `Hardware::device`. The first call must come before any backward pass.
inline std::string device() {
  static const std::string name = [] {
    c10::register_privateuse1_backend("standin");
    // Never freed: LibTorch may use them until the process ends.
    c10::impl::device_guard_impl_registry[static_cast<int>(kType)] = new Guard();
    at::RegisterPrivateUse1HooksInterface(new Hooks());
    const auto library = [](const char* space, c10::DispatchKey key) {
      return new torch::Library(torch::Library::IMPL, space, key, __FILE__, __LINE__);
    };
    library("_", c10::DispatchKey::PrivateUse1)
        ->fallback(torch::CppFunction::makeFromBoxedFunction<compute_on_host>());
    library("aten", c10::DispatchKey::PrivateUse1)
        ->impl("empty.memory_format", stand_in::empty)
        .impl("empty_strided", stand_in::empty_strided)
        .impl("_copy_from", copy_from)
        .impl("_copy_from_and_resize", copy_from_and_resize)
        .impl("as_strided", at::native::as_strided_tensorimpl)
        .impl("_has_compatible_shallow_copy_type",
              [](const Tensor&, const Tensor&) { return true; })
        .impl("view", at::native::view)
        .impl("_reshape_alias", at::native::_reshape_alias);
    library("aten", c10::DispatchKey::AutogradPrivateUse1)
        ->impl("convolution", stand_in::convolution)
        .impl("_has_compatible_shallow_copy_type",
              [](const Tensor&, const Tensor&) { return true; })
        .impl("gru_cell", stand_in::gru_cell);
    return "standin:0";
  }();
  return name;
}

}  // namespace mctsnet::stand_in

#endif
