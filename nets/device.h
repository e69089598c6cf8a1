// Where the process's networks run, and in what precision. See docs/scaling.md.
#pragma once

#include <string>

namespace mctsnet {

enum class Precision {
  kFloat32,
  /// Products and convolutions round their inputs to 10 bits of mantissa. Only CUDA has it.
  kTf32,
  /// The tower computes in bfloat16. Weights, gradients and the tree's memory stay in float32.
  kBfloat16,
};

struct Hardware {
  /// As LibTorch names it: "cpu", or "cuda:0".
  std::string device = "cpu";
  Precision precision = Precision::kFloat32;
  /// Whether the CPU only stands in, to check a config that will run on other hardware.
  bool is_stand_in = false;

  /// Whether the Eigen path computes the same.
  bool is_plain() const { return device == "cpu" && precision == Precision::kFloat32; }
};

/// For the models that are made or loaded from now on. Not to be called while one is running.
void use_hardware(const Hardware& chosen);
const Hardware& hardware();

/// Whether LibTorch was built for it. If so, almost any call may start CUDA, after which a fork of
/// the process cannot use it.
bool is_built_for_cuda();
int cuda_device_count();
/// Whether its compute capability is 8 or more.
bool has_bfloat16(const std::string& gpu);

/// Returns once the device has done all that it was given.
void wait_for_device();

}  // namespace mctsnet
