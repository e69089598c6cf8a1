#include "nets/hardware.h"

#include <charconv>
#include <optional>

#include "core/error.h"

namespace mctsnet {
namespace {

struct HardwareWish {
  bool allows_cpu = false;
  bool allows_cuda = false;
  /// Empty for any.
  std::optional<int> gpu;
  Precision precision = Precision::kFloat32;
};

HardwareWish read_wish(const Config& config, bool plays_one_position) {
  const std::string name = config["device"].text();
  HardwareWish wish{.allows_cpu = name == "cpu" || name == "auto", .allows_cuda = name != "cpu"};
  if (!wish.allows_cpu && name != "cuda") {
    constexpr std::string_view kPrefix = "cuda:";
    const char* const end = name.data() + name.size();
    std::uint8_t gpu = 0;
    const auto parsed =
        std::from_chars(name.starts_with(kPrefix) ? name.data() + kPrefix.size() : end, end, gpu);
    if (parsed.ec != std::errc() || parsed.ptr != end) {
      config["device"].fail(fmt::format("expected auto, cpu, cuda or cuda:N, got '{}'", name));
    }
    wish.gpu = gpu;
  }
  if (!wish.allows_cpu && config.has("gigabytes") && !config["gigabytes"].is_null()) {
    config["gigabytes"].fail("no estimate is made of a GPU's memory");
  }
  wish.precision = config["precision"].choice<Precision>({{"float32", Precision::kFloat32},
                                                          {"tf32", Precision::kTf32},
                                                          {"bfloat16", Precision::kBfloat16}});
  if (wish.precision == Precision::kTf32) {
    if (!wish.allows_cuda) config["precision"].fail("tf32 needs CUDA, but device is cpu");
    wish.allows_cpu = false;
  }
  if (wish.allows_cpu && plays_one_position) wish.allows_cuda = false;
  return wish;
}

/// Empty if `gpus` are too few.
std::optional<Hardware> grant(const HardwareWish& wish, int gpus, int turn) {
  if (wish.gpu.value_or(0) < gpus) {
    return {{fmt::format("cuda:{}", wish.gpu.value_or(turn % gpus)), wish.precision}};
  }
  return wish.allows_cpu ? std::optional<Hardware>({.precision = wish.precision}) : std::nullopt;
}

[[noreturn]] void refuse_wish(const Config& config, const HardwareWish& wish) {
  const Config asker = config[config["device"].text() == "auto" ? "precision" : "device"];
  if (!is_built_for_cuda()) {
    asker.fail(fmt::format("{} needs CUDA, which this build lacks; `make build CUDA=1` has it",
                           asker.text()));
  }
  asker.fail(fmt::format("{} needs {}, which CUDA does not find on this machine", asker.text(),
                         wish.gpu ? fmt::format("GPU {}", *wish.gpu) : "a GPU"));
}

}  // namespace

Hardware stand_in_hardware(const Config& config) {
  const HardwareWish wish = read_wish(config, false);
  if (!wish.allows_cpu && !is_built_for_cuda()) refuse_wish(config, wish);
  return {.is_stand_in = true};
}

Hardware read_hardware(const Config& config, int turn, bool plays_one_position) {
  const HardwareWish wish = read_wish(config, plays_one_position);
  const std::optional<Hardware> granted =
      grant(wish, wish.allows_cuda ? cuda_device_count() : 0, turn);
  if (!granted) refuse_wish(config, wish);
  if (granted->device != "cpu" && wish.precision == Precision::kBfloat16 &&
      !has_bfloat16(granted->device))
    config["precision"].fail(
        fmt::format("bfloat16 needs compute capability 8, which {} lacks", granted->device));
  return *granted;
}

}  // namespace mctsnet
