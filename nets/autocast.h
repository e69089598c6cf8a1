#pragma once

#include <ATen/autocast_mode.h>

#include "nets/torch.h"

namespace mctsnet::detail {

/// While one lives, this thread's products and convolutions on that device run in bfloat16.
class Bfloat16Scope {
 public:
  explicit Bfloat16Scope(torch::Device device) : is_cuda_(device.is_cuda()) {
    // A cached copy of a weight would outlive the optimiser's next step.
    at::autocast::set_autocast_cache_enabled(false);
    switch_to(true);
  }
  Bfloat16Scope(const Bfloat16Scope&) = delete;
  Bfloat16Scope& operator=(const Bfloat16Scope&) = delete;
  ~Bfloat16Scope() { switch_to(false); }

 private:
  void switch_to(bool is_on) const {
#if TORCH_VERSION_MAJOR > 2 || (TORCH_VERSION_MAJOR == 2 && TORCH_VERSION_MINOR >= 4)
    const at::DeviceType type = is_cuda_ ? at::kCUDA : at::kCPU;
    at::autocast::set_autocast_dtype(type, at::kBFloat16);
    at::autocast::set_autocast_enabled(type, is_on);
#else
    at::autocast::set_autocast_gpu_dtype(at::kBFloat16);  // The CPU's is that already.
    (is_cuda_ ? at::autocast::set_enabled : at::autocast::set_cpu_enabled)(is_on);
#endif
  }

  bool is_cuda_;
};

}  // namespace mctsnet::detail
