#include "train/stage_runner.h"

#include <cmath>

#include <nlohmann/json.hpp>

#include "core/stopwatch.h"

namespace mctsnet {
namespace {

constexpr int kValidationBatch = 128;

NamedTensors unfreeze(const Stage& stage, const NamedTensors& weights) {
  NamedTensors trained;
  for (const auto& [name, weight] : weights) {
    weight.set_requires_grad(stage.trains(part_of(name)));
    if (weight.requires_grad()) trained[name] = weight;
  }
  return trained;
}

/// Five digits say all that a noisy measure has to say, in a third of the space.
double rounded(double value) { return std::stod(fmt::format("{:.5g}", value)); }

Json weighted_mean(const std::vector<Measures>& pieces, const std::vector<double>& shares) {
  Json means = Json::object();
  for (const auto& [name, first] : pieces.front()) {
    Tensor sum = torch::zeros_like(first);
    for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
      sum += shares[piece] * pieces[piece].at(name);
    }
    std::vector<double> values = to_vector<double>(sum);
    std::ranges::transform(values, values.begin(), rounded);
    means[name] = first.dim() == 0 ? Json(values.front()) : Json(values);
  }
  return means;
}

/// By part, and over all as "total".
Json gradient_norms(const NamedTensors& gradients) {
  std::map<std::string, double> squares;
  for (const auto& [name, gradient] : gradients) {
    const auto square = gradient.square().sum().item<double>();
    squares[part_of(name)] += square;
    squares["total"] += square;
  }
  Json norms = Json::object();
  for (const auto& [part, square] : squares) norms[part] = rounded(std::sqrt(square));
  return norms;
}

}  // namespace

StageRunner::StageRunner(const Stage& stage, const NamedTensors& weights, int shards,
                         ThreadPool& pool)
    : stage_(stage),
      options_(weights.begin()->second.options()),
      optimizer_(unfreeze(stage, weights), stage.settings().optimizer),
      shards_(shards),
      pool_(pool) {
  check(stage.settings().batch % shards == 0, "the shards divide the batch");
}

Json StageRunner::train(const Examples& examples, std::int64_t step, std::int64_t steps,
                        std::uint64_t seed) {
  const Stopwatch watch;
  const StageSettings& settings = stage_.settings();
  // The middle of the step, so that neither end of a schedule wastes one at a rate of zero.
  const double progress = (static_cast<double>(step) - 0.5) / static_cast<double>(steps);

  NamedTensors gradients;
  std::vector<Measures> measures(shards_);
  // In waves, so that memory does not grow with the shards. They are summed in order all the same.
  for (int first = 0; first < shards_; first += pool_.threads()) {
    std::vector<NamedTensors> wave(std::min(pool_.threads(), shards_ - first));
    pool_.for_each(static_cast<int>(wave.size()), [&](int index) {
      use_one_torch_thread();
      const std::uint64_t shard = first + index;
      Rng rng(derive_seed(seed, stage_.name(), {static_cast<std::uint64_t>(step), shard}));
      const Stage::Result result =
          stage_.train_on(examples, settings.batch / shards_, progress, rng);
      for (const auto& [name, measure] : result.measures) measures[shard][name] = measure.detach();
      wave[index] = optimizer_.gradients(result.surrogate / shards_);
    });
    for (const NamedTensors& piece : wave) {
      for (const auto& [name, gradient] : piece) {
        Tensor& sum = gradients[name];
        sum = sum.defined() ? sum + gradient : gradient;
      }
    }
  }

  Json metrics = weighted_mean(measures, std::vector(shards_, 1.0 / shards_));
  metrics["gradient_norm"] = gradient_norms(gradients);
  const double norm = metrics["gradient_norm"]["total"];
  if (!std::isfinite(metrics["loss"].get<double>()) || !std::isfinite(norm)) {
    throw RunError("the loss or its gradient is not finite");
  }
  if (norm > settings.max_gradient_norm) {
    for (auto& [name, gradient] : gradients)
      gradient = gradient * (settings.max_gradient_norm / norm);
  }
  const double learning_rate = settings.learning_rate.at(progress);
  optimizer_.update(gradients, learning_rate, step);
  metrics["learning_rate"] = rounded(learning_rate);
  metrics["examples_per_second"] = rounded(settings.batch / watch.seconds());
  return metrics;
}

Json StageRunner::validate(const Examples& examples, std::uint64_t seed) const {
  // No larger than a shard, so that it fits wherever training does.
  const int size = std::min(kValidationBatch, stage_.settings().batch / shards_);
  const int batches = (examples.size() + size - 1) / size;
  std::vector<Measures> measures(batches);
  std::vector<double> shares(batches);
  pool_.for_each(batches, [&](int batch) {
    const torch::NoGradGuard no_gradients;
    std::vector<Pick> picks;
    for (int index = batch * size; index < examples.size() && std::ssize(picks) < size; ++index) {
      picks.push_back({.example = index});
    }
    Rng rng(derive_seed(seed, "validation", {static_cast<std::uint64_t>(batch)}));
    measures[batch] = stage_.validate_on(make_batch(examples, picks, options_), rng);
    shares[batch] = static_cast<double>(picks.size()) / examples.size();
  });
  return weighted_mean(measures, shares);
}

}  // namespace mctsnet
