#include "nets/device.h"

#include <ATen/Context.h>
#include <torch/cuda.h>

#include "nets/torch.h"

namespace mctsnet {
namespace {

Hardware& hardware_in_use() {
  static Hardware in_use;
  return in_use;
}

}  // namespace

void use_hardware(const Hardware& chosen) {
  hardware_in_use() = chosen;
  if (!torch::Device(chosen.device).is_cuda()) return;
  // Left alone, cuDNN would use TF32 unasked.
  at::globalContext().setAllowTF32CuDNN(chosen.precision == Precision::kTf32);
  at::globalContext().setAllowTF32CuBLAS(chosen.precision == Precision::kTf32);
}

const Hardware& hardware() { return hardware_in_use(); }

bool is_built_for_cuda() { return at::detail::getCUDAHooks().hasCUDART(); }

int cuda_device_count() { return static_cast<int>(torch::cuda::device_count()); }

void wait_for_device() {
  const torch::Device device(hardware().device);
  if (device.is_cuda()) torch::cuda::synchronize(device.index());
}

}  // namespace mctsnet
