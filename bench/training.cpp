// The trainer's steps of the search stage, on one thread.

#include "bench/suites.h"
#include "core/memory.h"
#include "mctsnet/reference_search.h"

namespace mctsnet::detail {
namespace {

/// The reference handles one example at a time, so more of them would only take longer.
constexpr int kReferenceExamples = 8;
constexpr int kGemmSide = 1024;
constexpr int kGemmCalls = 8;

SearchStageSettings end_to_end(const Workbench& bench, int batch, int simulations) {
  SearchStageSettings settings = bench.stage;
  settings.frozen.clear();
  settings.stage.batch = batch;
  settings.simulations = Schedule::constant(simulations);
  return settings;
}

Batch first_batch(const Workbench& bench, const Examples& examples, int count) {
  Rng rng(bench.seed);
  return make_batch(examples, draw_picks(examples, count, rng), bench.model.search()->options());
}

/// Of a step from end to end: two for each multiplication by a weight, and three passes, with the
/// convolutions counted as direct ones. Left out are taps that fall off the board, gradients of
/// inputs that need none, π's scores of children, and all that is done twice.
double needed_flops(const Workbench& bench, const Examples& examples) {
  const torch::NoGradGuard no_gradients;
  Rng rng(bench.seed);
  SampledPaths paths(bench.batch, rng);
  const Trace trace =
      trace_search(*bench.model.search(), *bench.game,
                   first_batch(bench, examples, bench.batch).positions, paths, {bench.simulations});
  const auto positions = trace.nodes.is_turn.sum().item<double>();
  const auto steps = trace.path_length.sum().item<double>();
  const auto root_children = (trace.answers.visits > 0).sum().item<double>();

  const GameSpec& spec = bench.game->spec();
  const double taps_on_board = ((3.0 * spec.height) - 2) * ((3.0 * spec.width) - 2);
  double flops = 0;
  for (const auto& [name, weight] : bench.model.weights()) {
    if ((weight.dim() != 2 && weight.dim() != 4) || name.starts_with("tower.value")) continue;
    const std::string part = part_of(name);
    const bool is_by_child = name.find(".children.child") != std::string::npos ||
                             name.find(".score.") != std::string::npos;
    double uses = 0;
    if (part == "tower" || part == "embedding") uses = positions;
    if (part == "backup" || (part == "simulation_policy" && !is_by_child)) uses = steps;
    if (part == "readout")
      uses = is_by_child ? root_children : bench.batch * (bench.simulations + 1.0);
    if (weight.dim() == 4 && weight.size(3) == 3) uses *= taps_on_board / 9;
    const bool passes_back = !name.starts_with("tower.trunk.stem") && part != "simulation_policy";
    flops += 2 * uses * static_cast<double>(weight.numel()) * (passes_back ? 3 : 2);
  }
  return flops * bench.objective.estimator->searches_per_root();
}

}  // namespace

BenchResults measure_training(const Workbench& bench) {
  const Examples examples = bench.examples();
  ThreadPool one_thread(1);
  const auto reference = [&] {
    const int count = kReferenceExamples * bench.objective.estimator->searches_per_root();
    const Batch batch = first_batch(bench, examples, count);
    Rng rng(bench.seed);
    SampledPaths paths(count, rng);
    const Trace trace = trace_reference_search(
        *bench.model.search(), *bench.game, batch.positions, paths,
        {bench.simulations, bench.objective.estimator->detaches_policy_inputs()});
    (*bench.objective.loss)(trace.answers, batch.targets)
        .mean()
        .add(trace.path_log_probability.mean())
        .backward();
  };
  const Tensor factor = torch::randn({kGemmSide, kGemmSide}, bench.model.tower()->options());
  Tensor product = torch::empty_like(factor);
  const auto gemm = [&] {
    for (int call = 0; call < kGemmCalls; ++call) torch::mm_out(product, factor, factor);
  };
  // The reference comes after the step that unfreezes everything.
  const std::vector<double> seconds =
      bench.time({bench.step(end_to_end(bench, bench.batch, bench.simulations), bench.shards,
                             examples, one_thread),
                  reference, gemm, bench.step(bench.stage, bench.shards, examples, one_thread)});

  const double rate = bench.batch / seconds[0];
  const double reference_rate = kReferenceExamples / seconds[1];
  const double train_flops = needed_flops(bench, examples) / seconds[0];
  const double gemm_flops = 2 * std::pow(kGemmSide, 3) * kGemmCalls / seconds[2];
  return {{"search_stage_examples_per_second", bench.batch / seconds[3]},
          {"train_examples_per_second", rate},
          {"reference_examples_per_second", reference_rate},
          {"train_vs_reference", rate / reference_rate},
          {"train_gflops", train_flops / 1e9},
          {"gemm_gflops", gemm_flops / 1e9},
          {"train_fraction_of_gemm", train_flops / gemm_flops}};
}

BenchResults measure_scaling(const Workbench& bench) {
  constexpr int kFactor = 10;
  const Examples examples = bench.examples();
  ThreadPool one_thread(1);
  const auto step = [&](int batch, int simulations) {
    return bench.step(end_to_end(bench, batch, simulations), 1, examples, one_thread);
  };
  const int batch = bench.batch / 2;
  const std::vector<std::function<void()>> steps{step(batch, bench.simulations),
                                                 step(batch, kFactor * bench.simulations),
                                                 step(kFactor * batch, bench.simulations)};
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
