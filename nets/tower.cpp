#include "nets/tower.h"

#include <utility>

namespace mctsnet {
namespace {

/// oneDNN compiles and keeps a kernel for each shape, so batches come in few sizes.
constexpr int kBatchStep = 8;

class NetworkEvaluator final : public Evaluator {
 public:
  NetworkEvaluator(GamePtr game, std::shared_ptr<Tower> tower)
      : game_(std::move(game)), tower_(std::move(tower)) {}

  bool is_network() const override { return true; }

  Evaluations evaluate(const States& positions,
                       std::span<const std::uint64_t> /*seeds*/) const override {
    const torch::NoGradGuard no_gradients;
    const TowerOutput output = tower_->forward(*game_, positions);
    return {.priors = to_vector<float>(output.log_prior.exp()),
            .values =
                ValueCoding(game_->spec()).values_by_seat(output.value_logits, *game_, positions)};
  }

 private:
  GamePtr game_;
  std::shared_ptr<Tower> tower_;
};

}  // namespace

Tower::Tower(const GameSpec& spec, std::shared_ptr<Trunk> trunk, int summary_size)
    : trunk_(register_module("trunk", std::move(trunk))),
      summary_(register_module(
          "summary", torch::nn::Linear(channels() * spec.height * spec.width, summary_size))),
      policy_(add_mlp(*this, "policy", summary_size, summary_size, spec.actions)),
      value_(add_mlp(*this, "value", summary_size, summary_size, ValueCoding(spec).size())) {}

std::shared_ptr<Tower> Tower::make(const Config& config, const GameSpec& spec) {
  std::shared_ptr<Trunk> trunk = Trunks::make(config, spec);
  return std::make_shared<Tower>(spec, std::move(trunk), config["summary"].integer(2, 4096));
}

TowerOutput Tower::forward(const Game& game, const States& positions) {
  use_one_torch_thread();
  auto [planes, legal] = observe(game, positions, options());
  const int count = positions.size();
  const int padding = count < kBatchStep ? 0 : (kBatchStep - (count % kBatchStep)) % kBatchStep;
  if (padding > 0) planes = torch::cat({planes, planes.narrow(0, 0, padding)});

  Tensor maps = trunk_->forward(planes);
  if (padding > 0) maps = maps.narrow(0, 0, count);
  // Flattened cell by cell, which for channels-last maps copies nothing.
  const Tensor features = maps.permute({0, 2, 3, 1}).flatten(1);  // [N, cells * channels]
  // Normalised within each position, or a high learning rate saturates the tanh for good.
  const Tensor summary = torch::layer_norm(summary_(features), {summary_size()}).tanh();
  return {.maps = maps,
          .summary = summary,
          .legal = legal,
          .log_prior = masked_log_softmax(policy_->forward(summary), legal),
          .value_logits = value_->forward(summary)};
}

EvaluatorPtr make_network_evaluator(GamePtr game, std::shared_ptr<Tower> tower) {
  return std::make_shared<const NetworkEvaluator>(std::move(game), std::move(tower));
}

}  // namespace mctsnet
