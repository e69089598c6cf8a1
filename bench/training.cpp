// Whole training steps on one thread, with the tower trained too.

#include <numeric>

#include "bench/suites.h"
#include "core/memory.h"
#include "mctsnet/objective.h"
#include "mctsnet/reference_search.h"
#include "train/batch.h"
#include "train/optimizer.h"

namespace mctsnet::detail {
namespace {

using Search = Trace (*)(MctsNet&, const Game&, const States&, PathChooser&, const TraceSettings&);

/// The reference handles one example at a time, so more of them would only take longer.
constexpr int kReferenceExamples = 8;
constexpr int kGemmSide = 1024;
constexpr int kGemmCalls = 8;

/// Every call repeats the same step: the same examples and paths, at a learning rate of 0.
class RepeatedStep {
 public:
  RepeatedStep(const Workbench& bench, const Examples& examples, Search search, int count,
               int simulations)
      : bench_(&bench),
        examples_(&examples),
        search_(search),
        count_(count * bench.estimator->searches_per_root()),
        simulations_(simulations),
        optimizer_(bench.model.weights(), {}) {}

  void operator()() {
    auto [batch, paths] = draw();
    const Estimator& estimator = *bench_->estimator;
    const Trace trace = search_(net(), *bench_->game, batch.positions, paths,
                                {simulations_, estimator.detaches_policy_inputs()});
    const Tensor surrogate =
        Objective{bench_->loss, bench_->estimator}(trace, batch.targets, 0).surrogate;
    optimizer_.update(optimizer_.gradients(surrogate), 0, 1);
  }

  /// Two for each multiplication by a weight, and three passes. Left out are taps that fall off the
  /// board, gradients of inputs that need none, π's scores of children, and all that is done twice.
  double needed_flops() const {
    const torch::NoGradGuard no_gradients;
    auto [batch, paths] = draw();
    const Trace trace = trace_search(net(), *bench_->game, batch.positions, paths, {simulations_});
    const auto positions = trace.nodes.is_turn.sum().item<double>();
    const auto steps = trace.path_length.sum().item<double>();
    const auto root_children = (trace.answers.visits > 0).sum().item<double>();

    const GameSpec& spec = bench_->game->spec();
    const double taps_on_board = ((3.0 * spec.height) - 2) * ((3.0 * spec.width) - 2);
    double flops = 0;
    for (const auto& [name, weight] : bench_->model.weights()) {
      if ((weight.dim() != 2 && weight.dim() != 4) || name.starts_with("tower.value")) continue;
      const std::string part = part_of(name);
      const bool is_by_child = name.find(".children.child") != std::string::npos ||
                               name.find(".score.") != std::string::npos;
      double uses = 0;
      if (part == "tower" || part == "embedding") uses = positions;
      if (part == "backup" || (part == "simulation_policy" && !is_by_child)) uses = steps;
      if (part == "readout") uses = is_by_child ? root_children : count_ * (simulations_ + 1.0);
      if (weight.dim() == 4 && weight.size(3) == 3) uses *= taps_on_board / 9;
      const bool passes_back = !name.starts_with("tower.trunk.stem") && part != "simulation_policy";
      flops += 2 * uses * static_cast<double>(weight.numel()) * (passes_back ? 3 : 2);
    }
    return flops;
  }

 private:
  MctsNet& net() const { return *bench_->model.search(); }

  std::pair<Batch, SampledPaths> draw() const {
    Rng rng(bench_->seed);
    Batch batch = make_batch(*examples_, draw_picks(*examples_, count_, rng), net().options());
    return {std::move(batch), SampledPaths(count_, rng)};
  }

  const Workbench* bench_;
  const Examples* examples_;
  Search search_;
  int count_;
  int simulations_;
  Optimizer optimizer_;
};

}  // namespace

BenchResults measure_training(const Workbench& bench) {
  const Examples examples = bench.examples();
  const RepeatedStep batched(bench, examples, trace_search, bench.batch, bench.simulations);
  const RepeatedStep reference(bench, examples, trace_reference_search, kReferenceExamples,
                               bench.simulations);
  const Tensor factor = torch::randn({kGemmSide, kGemmSide}, bench.model.tower()->options());
  Tensor product = torch::empty_like(factor);
  const auto gemm = [&] {
    for (int call = 0; call < kGemmCalls; ++call) torch::mm_out(product, factor, factor);
  };
  const std::vector<double> seconds = bench.time({batched, reference, gemm});

  const double rate = bench.batch / seconds[0];
  const double reference_rate = kReferenceExamples / seconds[1];
  const double train_flops = batched.needed_flops() / seconds[0];
  const double gemm_flops = 2 * std::pow(kGemmSide, 3) * kGemmCalls / seconds[2];
  return {{"train_examples_per_second", rate},
          {"reference_examples_per_second", reference_rate},
          {"train_vs_reference", rate / reference_rate},
          {"train_gflops", train_flops / 1e9},
          {"gemm_gflops", gemm_flops / 1e9},
          {"train_fraction_of_gemm", train_flops / gemm_flops}};
}

BenchResults measure_scaling(const Workbench& bench) {
  constexpr int kFactor = 10;
  const Examples examples = bench.examples();
  const int batch = bench.batch / 2;
  const std::vector<std::function<void()>> steps{
      RepeatedStep(bench, examples, trace_search, batch, bench.simulations),
      RepeatedStep(bench, examples, trace_search, batch, kFactor * bench.simulations),
      RepeatedStep(bench, examples, trace_search, kFactor * batch, bench.simulations)};
  const std::vector<double> seconds = bench.time(steps);
  BenchResults results{{"step_seconds", seconds[0]},
                       {"step_time_at_10x_simulations", seconds[1] / seconds[0]},
                       {"step_time_at_10x_batch", seconds[2] / seconds[0]}};
  if (!bench.model.tower()->options().device().is_cpu())
    return results;  // Only the host's is seen.
  std::vector<double> bytes(steps.size());
  std::ranges::transform(steps, bytes.begin(), peak_bytes_of);
  results.insert(results.end(), {{"step_megabytes", bytes[0] / 1e6},
                                 {"step_memory_at_10x_simulations", bytes[1] / bytes[0]},
                                 {"step_memory_at_10x_batch", bytes[2] / bytes[0]}});
  return results;
}

}  // namespace mctsnet::detail
