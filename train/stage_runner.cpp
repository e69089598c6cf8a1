#include "train/stage_runner.h"

#include <cmath>

#include <nlohmann/json.hpp>

#include "core/ranks.h"
#include "core/shared_work.h"
#include "core/stopwatch.h"
#include "train/step_metrics.h"

namespace mctsnet {
namespace {

using detail::Readings;
using detail::rounded;
using detail::Squares;

constexpr int kValidationBatch = 128;

/// The moments of a weight that gets no gradient decay into denormal numbers, on which a CPU is a
/// hundred times slower. The setting is the thread's own.
struct DenormalsAsZero {
  DenormalsAsZero() { at::globalContext().setFlushDenormal(true); }
  DenormalsAsZero(const DenormalsAsZero&) = delete;
  DenormalsAsZero& operator=(const DenormalsAsZero&) = delete;
  ~DenormalsAsZero() { at::globalContext().setFlushDenormal(false); }
};

/// Through the host, so that MPI need know nothing of the device.
void sum_gradients_over_ranks(NamedTensors& gradients, const torch::TensorOptions& options) {
  if (rank_count() == 1) return;
  std::vector<float> buffer = to_vector<float>(flatten_tensors(gradients));
  sum_over_ranks(buffer);
  const Tensor sums = float_tensor(buffer, {std::ssize(buffer)}, options);
  for (std::int64_t offset = 0; auto& [name, gradient] : gradients) {
    gradient = sums.narrow(0, offset, gradient.numel()).view(gradient.sizes());
    offset += gradient.numel();
  }
}

}  // namespace

NamedTensors unfreeze(const Stage& stage, const NamedTensors& weights) {
  NamedTensors trained;
  for (const auto& [name, weight] : weights) {
    weight.set_requires_grad(stage.trains(part_of(name)));
    if (weight.requires_grad()) trained[name] = weight;
  }
  return trained;
}

double progress_at(std::int64_t step, std::int64_t steps) {
  // The middle of the step, so that neither end of a schedule wastes one at a rate of zero.
  return (static_cast<double>(step) - 0.5) / static_cast<double>(steps);
}

StageRunner::StageRunner(const Stage& stage, const NamedTensors& weights, int shards,
                         ThreadPool& pool)
    : stage_(stage),
      options_(weights.begin()->second.options()),
      trained_(unfreeze(stage, weights)),
      optimizer_(trained_, stage.settings().optimizer),
      shards_(shards),
      pool_(pool) {
  check(stage.settings().batch % shards == 0, "the shards divide the batch");
}

Json StageRunner::train(const Examples& examples, std::int64_t step, std::int64_t steps,
                        std::uint64_t seed, bool is_logged) {
  const Stopwatch watch;
  const StageSettings& settings = stage_.settings();
  const double progress = progress_at(step, steps);

  std::vector<Readings> measures(shards_);
  std::vector<Readings> term_gradients(shards_);
  std::vector<std::vector<int>> reached_by_shard(shards_);
  std::vector<Squares> squares(stage_.reports_variance() && shards_ > 1 ? shards_ : 0);
  NamedTensors gradients = sum_over_own_shards([&](int shard) {
    const DenormalsAsZero flushing;
    Rng rng(derive_seed(seed, stage_.name(),
                        {static_cast<std::uint64_t>(step), static_cast<std::uint64_t>(shard)}));
    Stage::Result result = stage_.train_on(examples, settings.batch / shards_, progress, rng);
    if (is_logged && result.diagnose) {
      Stage::Diagnosis found = result.diagnose();
      result.measures.merge(found.measures);
      term_gradients[shard] = detail::read_measures(found.gradients);
    }
    measures[shard] = detail::read_measures(result.measures);
    NamedTensors own = optimizer_.gradients(result.surrogate / shards_, &reached_by_shard[shard]);
    if (!squares.empty()) squares[shard] = detail::squared_norms(own);
    return own;
  });
  const DenormalsAsZero flushing;
  sum_gradients_over_ranks(gradients, options_);
  // Its spans fall to the ranks as the shards did, so there is nothing to do but to pass them on.
  if (rank_count() > 1) fill_spans(pool_, measures, 1, [](Span) {});
  if (rank_count() > 1 && is_logged) fill_spans(pool_, term_gradients, 1, [](Span) {});
  if (rank_count() > 1) fill_spans(pool_, reached_by_shard, 1, [](Span) {});
  if (rank_count() > 1 && !squares.empty()) fill_spans(pool_, squares, 1, [](Span) {});

  Json metrics = detail::weighted_mean(measures, std::vector(shards_, 1.0 / shards_));
  const Squares of_sum = detail::squared_norms(gradients);
  metrics["gradient_norm"] = detail::norms(of_sum);
  metrics.update(detail::norms_of_means(term_gradients));
  if (!squares.empty()) metrics["gradient_variance"] = detail::gradient_variances(squares, of_sum);
  const double norm = metrics["gradient_norm"]["total"];
  if (!std::isfinite(metrics["loss"].get<double>()) || !std::isfinite(norm)) {
    throw RunError("the loss or its gradient is not finite");
  }
  if (norm > settings.max_gradient_norm) {
    for (auto& [name, gradient] : gradients)
      gradient = gradient * (settings.max_gradient_norm / norm);
  }
  const double learning_rate = settings.learning_rate.at(progress);
  std::set<int> reached;
  for (const std::vector<int>& own : reached_by_shard) reached.insert(own.begin(), own.end());
  NamedTensors changes;
  for (const auto& [name, weight] : trained_) {
    if (is_logged) changes[name] = weight.detach().clone();
  }
  optimizer_.update(gradients, learning_rate, step, &reached);
  if (is_logged) {
    const torch::NoGradGuard no_gradients;
    for (auto& [name, change] : changes) change -= trained_.at(name);
    metrics["weight_norm"] = detail::norms(detail::squared_norms(trained_));
    metrics["update_norm"] = detail::norms(detail::squared_norms(changes));
  }
  metrics["learning_rate"] = rounded(learning_rate);
  metrics["examples_per_second"] = rounded(settings.batch / watch.seconds());
  return metrics;
}

NamedTensors StageRunner::sum_over_own_shards(
    const std::function<NamedTensors(int)>& gradients) const {
  const int count = (shards_ - own_rank() + rank_count() - 1) / rank_count();
  if (count == 0) return optimizer_.gradients(torch::zeros({}));
  NamedTensors sums;
  // In waves, so that memory does not grow with the shards. They are summed in order all the same.
  for (int first = 0; first < count; first += pool_.threads()) {
    std::vector<NamedTensors> wave(std::min(pool_.threads(), count - first));
    pool_.for_each(static_cast<int>(wave.size()), [&](int index) {
      use_one_torch_thread();
      wave[index] = gradients(own_rank() + ((first + index) * rank_count()));
    });
    for (const NamedTensors& piece : wave) {
      for (const auto& [name, gradient] : piece) {
        Tensor& sum = sums[name];
        sum = sum.defined() ? sum + gradient : gradient;
      }
    }
  }
  return sums;
}

Json StageRunner::validate(const Examples& examples, std::uint64_t seed) const {
  // No larger than a shard, so that it fits wherever training does.
  const int size = std::min(kValidationBatch, stage_.settings().batch / shards_);
  const int batches = (examples.size() + size - 1) / size;
  const auto size_of = [&](int batch) { return std::min(size, examples.size() - (batch * size)); };
  std::vector<Readings> measures(batches);
  fill_spans(pool_, measures, 1, [&](Span span) {
    const torch::NoGradGuard no_gradients;
    const int batch = span.begin;
    std::vector<Pick> picks(size_of(batch));
    for (int index = batch * size; Pick& pick : picks) pick.example = index++;
    Rng rng(derive_seed(seed, "validation", {static_cast<std::uint64_t>(batch)}));
    measures[batch] =
        detail::read_measures(stage_.validate_on(make_batch(examples, picks, options_), rng));
  });
  std::vector<double> shares(batches);
  for (int batch = 0; batch < batches; ++batch)
    shares[batch] = static_cast<double>(size_of(batch)) / examples.size();
  return detail::weighted_mean(measures, shares);
}

}  // namespace mctsnet
