#include "nets/tower.h"

#include <utility>

#include "nets/autocast.h"
#include "nets/device.h"

namespace mctsnet {
namespace {

class NetworkEvaluator final : public Evaluator {
 public:
  NetworkEvaluator(GamePtr game, std::shared_ptr<Tower> tower, ValueReading reading)
      : game_(std::move(game)), tower_(std::move(tower)), coding_(game_->spec(), reading) {}

  bool is_network() const override { return true; }

  Evaluations evaluate(const States& positions,
                       std::span<const std::uint64_t> /*seeds*/) const override {
    const torch::NoGradGuard no_gradients;
    const TowerOutput output = tower_->forward(*game_, positions);
    return {.priors = to_vector<float>(output.log_prior.exp()),
            .values = coding_.values_by_seat(output.value_logits, *game_, positions)};
  }

 private:
  GamePtr game_;
  std::shared_ptr<Tower> tower_;
  ValueCoding coding_;
};

}  // namespace

Tower::Activations Tower::activate(const Tensor& planes) {
  if (hardware().precision != Precision::kBfloat16) return run(planes);
  const detail::Bfloat16Scope scope(planes.device());
  Activations output = run(planes.to(torch::kBFloat16));
  for (Tensor* tensor :
       {&output.maps, &output.summary, &output.policy_logits, &output.value_logits}) {
    *tensor = tensor->to(planes.dtype());
  }
  return output;
}

TowerOutput Tower::forward(const Game& game, const States& positions) {
  use_one_torch_thread();
  const auto [planes, legal] = observe(game, positions, options(), takes_hints());
  const Activations output = activate(planes);
  return {.maps = output.maps,
          .summary = output.summary,
          .legal = legal,
          .log_prior = masked_log_softmax(output.policy_logits, legal),
          .value_logits = output.value_logits,
          .policy_logits = output.policy_logits};
}

std::vector<TracedLayer> Tower::trace(const Game& game, StateView position) {
  use_one_torch_thread();
  const torch::NoGradGuard no_gradients;
  States one;
  one.push_back(position);
  const Tensor planes = observe(game, one, options(), takes_hints()).planes;
  const Activations output = activate(planes);
  std::vector<TracedLayer> layers{{"input", to_vector<float>(planes)}};
  for (const Tensor& hidden : output.hidden) {
    layers.push_back({fmt::format("hidden {}", layers.size()), to_vector<float>(hidden)});
  }
  if (heads().policy) layers.push_back({"policy logits", to_vector<float>(output.policy_logits)});
  if (heads().value) layers.push_back({"value logits", to_vector<float>(output.value_logits)});
  return layers;
}

EvaluatorPtr make_network_evaluator(GamePtr game, std::shared_ptr<Tower> tower,
                                    ValueReading reading) {
  return std::make_shared<const NetworkEvaluator>(std::move(game), std::move(tower), reading);
}

}  // namespace mctsnet
