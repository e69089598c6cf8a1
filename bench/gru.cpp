// One step of a GRU, forward and backward, as the backup takes it and as a sequence of length one.
// On CUDA the first is LibTorch's fused cell, and the second is cuDNN's.

#include "bench/suites.h"

namespace mctsnet::detail {

BenchResults measure_gru(const Workbench& bench) {
  constexpr int kCalls = 200;
  const torch::TensorOptions options = bench.model.tower()->options();
  const int size = bench.model.search()->shapes.memory.size();
  torch::nn::GRUCell cell(size, size);
  torch::nn::GRU sequence(size, size);
  cell->to(options.device());
  sequence->to(options.device());
  const Tensor input = torch::randn({bench.batch, size}, options).requires_grad_();
  const Tensor state = torch::randn({bench.batch, size}, options).requires_grad_();

  const auto repeated = [](const std::function<Tensor()>& step) -> std::function<void()> {
    return [step] {
      for (int call = 0; call < kCalls; ++call) step().sum().backward();
    };
  };
  const std::vector<double> seconds = bench.time(
      {repeated([&] { return cell(input, state); }),
       repeated([&] { return std::get<1>(sequence(input.unsqueeze(0), state.unsqueeze(0))); })});
  return {{"gru_cell_microseconds", 1e6 * seconds[0] / kCalls},
          {"gru_sequence_microseconds", 1e6 * seconds[1] / kCalls}};
}

}  // namespace mctsnet::detail
