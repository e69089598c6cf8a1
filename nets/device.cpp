#include "nets/device.h"

#include <cstdlib>

#include <ATen/Context.h>
#include <ATen/DeviceGuard.h>
#include <torch/cuda.h>
#include <torch/version.h>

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
  // Else sums by index, which every backup and its gradient has, come in the order of the threads.
  // An operation that cannot repeat only warns. cuBLAS repeats only with a fixed workspace.
  setenv("CUBLAS_WORKSPACE_CONFIG", ":4096:8", /*overwrite=*/0);
  at::globalContext().setDeterministicAlgorithms(true, /*warn_only=*/true);
#if TORCH_VERSION_MAJOR >= 2  // CUDA needs a later one than Debian has.
  at::globalContext().setDeterministicFillUninitializedMemory(false);
#endif
  // Left alone, cuDNN would use TF32 unasked.
  at::globalContext().setAllowTF32CuDNN(chosen.precision == Precision::kTf32);
  at::globalContext().setAllowTF32CuBLAS(chosen.precision == Precision::kTf32);
}

const Hardware& hardware() { return hardware_in_use(); }

bool is_built_for_cuda() { return at::detail::getCUDAHooks().hasCUDART(); }

int cuda_device_count() { return static_cast<int>(torch::cuda::device_count()); }

bool has_bfloat16(const std::string& gpu) {
  const at::DeviceGuard current((torch::Device(gpu)));
  return at::detail::getCUDAHooks().supportsBFloat16ConvolutionWithCuDNNv8();
}

void wait_for_device() {
  const torch::Device device(hardware().device);
  if (device.is_cuda()) torch::cuda::synchronize(device.index());
}

}  // namespace mctsnet
