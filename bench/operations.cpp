// What a search costs on a GPU, where a small network's time is that of its launches and waits.
// They are counted on LibTorch's path, so any machine can tell.

#include <ATen/record_function.h>

#include "bench/suites.h"

namespace mctsnet::detail {
namespace {

struct OperationCounts {
  int depth = 0;
  double launches = 0;
  double waits = 0;
};

/// A profiler's callbacks carry no state. They follow a backward pass to a device's own thread, for
/// which this one waits.
OperationCounts counts;

bool is_wait(std::string_view name) {
  return name == kToHostName || name == "aten::item" || name == "aten::nonzero" ||
         name == "aten::masked_select";
}

/// A view and an allocation launch nothing.
bool is_launch(const at::RecordFunction& operation) {
  const auto schema = operation.operator_schema();
  if (!schema || schema->returns().empty() || schema->name().find("empty") != std::string::npos)
    return false;
  const c10::AliasInfo* const alias = schema->returns().front().alias_info();
  return alias == nullptr || alias->isWrite();
}

OperationCounts count_operations(const std::function<void()>& work) {
  counts = {};
  const auto enter =
      [](const at::RecordFunction& operation) -> std::unique_ptr<at::ObserverContext> {
    const bool is_counted = operation.operator_name() || is_wait(operation.name());
    if (is_counted && counts.depth++ == 0) {
      counts.waits += is_wait(operation.name()) ? 1 : 0;
      counts.launches += is_launch(operation) ? 1 : 0;
    }
    return nullptr;
  };
  const auto leave = [](const at::RecordFunction& operation, at::ObserverContext* /*context*/) {
    if (operation.operator_name() || is_wait(operation.name())) --counts.depth;
  };
  const at::CallbackHandle handle =
      at::addThreadLocalCallback(at::RecordFunctionCallback(enter, leave));
  work();
  at::removeCallback(handle);
  return counts;
}

}  // namespace

BenchResults measure_operations(const Workbench& bench) {
  const Examples examples = bench.examples();
  MctsNet& net = *bench.model.search();
  for (const auto& [name, weight] : bench.model.weights()) weight.set_requires_grad(true);
  // In doubles the CPU takes no fused copy, and so runs what a GPU does.
  net.to(torch::kDouble);
  Rng rng(bench.seed);
  const Batch batch = make_batch(examples, draw_picks(examples, bench.batch, rng), net.options());
  SampledPaths paths(bench.batch, rng);
  Trace trace;
  const OperationCounts forward = count_operations([&] {
    trace = trace_search(net, *bench.game, batch.positions, paths, {bench.simulations, true});
  });
  const Tensor loss = (*bench.objective.loss)(trace.answers, batch.targets).mean() +
                      trace.path_log_probability.mean();
  const OperationCounts backward = count_operations([&] { loss.backward(); });
  net.zero_grad();
  net.to(torch::kFloat);
  return {{"launches_a_simulation", (forward.launches + backward.launches) / bench.simulations},
          {"waits_a_simulation", (forward.waits + backward.waits) / bench.simulations}};
}

}  // namespace mctsnet::detail
