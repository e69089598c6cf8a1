#include "train/optimizer.h"

#include <cmath>

namespace mctsnet {
namespace {

constexpr double kMeanDecay = 0.9;
/// Below the usual 0.999, which remembers for longer than a short run lasts.
constexpr double kSquareDecay = 0.99;
constexpr double kEpsilon = 1e-8;

/// A head with a handful of outputs has too few directions to balance.
bool is_layer_matrix(const Tensor& weight) {
  constexpr int kLeastSide = 16;
  return (weight.dim() == 2 || weight.dim() == 4) && weight.size(0) >= kLeastSide &&
         weight.numel() / weight.size(0) >= kLeastSide;
}

/// Sets all singular values to about 1 by a Newton-Schulz iteration, so that rare directions learn
/// as fast as common ones. Scaled to the size of an Adam step, so the two share a learning rate.
Tensor orthogonalised(const Tensor& update) {
  const Tensor flat = update.flatten(1);
  const bool is_tall = flat.size(0) > flat.size(1);
  Tensor wide = (is_tall ? flat.t() : flat) / (flat.norm() + kEpsilon);
  for (int iteration = 0; iteration < 5; ++iteration) {
    const Tensor gram = wide.mm(wide.t());
    wide = wide.addmm(gram.addmm(gram, gram, -4.7750, 2.0315), wide, 3.4445);
  }
  return (0.2 * std::sqrt(wide.size(1))) * (is_tall ? wide.t() : wide).reshape(update.sizes());
}

}  // namespace

Optimizer::Optimizer(const NamedTensors& weights, const OptimizerSettings& settings)
    : weight_decay_(settings.weight_decay) {
  for (const auto& [name, weight] : weights) {
    const bool uses_muon =
        settings.rule == OptimizerSettings::Rule::kMuon && is_layer_matrix(weight);
    slots_.push_back({.name = name,
                      .weight = weight,
                      .mean = torch::zeros_like(weight),
                      .square = uses_muon ? Tensor() : torch::zeros_like(weight)});
  }
}

NamedTensors Optimizer::gradients(const Tensor& loss, std::vector<int>* reached) const {
  std::vector<Tensor> weights;
  weights.reserve(slots_.size());
  for (const Slot& slot : slots_) weights.push_back(slot.weight);
  const std::vector<Tensor> found =
      loss.requires_grad()
          ? torch::autograd::grad({loss}, weights, {}, false, false, /*allow_unused=*/true)
          : std::vector<Tensor>(weights.size());

  NamedTensors gradients;
  for (std::size_t index = 0; index < weights.size(); ++index) {
    gradients[slots_[index].name] =
        found[index].defined() ? found[index] : torch::zeros_like(weights[index]);
    if (reached != nullptr && found[index].defined()) reached->push_back(static_cast<int>(index));
  }
  return gradients;
}

void Optimizer::update(const NamedTensors& gradients, double learning_rate, std::int64_t step,
                       const std::set<int>* reached) {
  const torch::NoGradGuard no_gradients;
  const double mean_scale = 1 / (1 - std::pow(kMeanDecay, step));
  const double square_scale = 1 / (1 - std::pow(kSquareDecay, step));
  for (int index = 0; const Slot& slot : slots_) {
    if (reached != nullptr && !reached->contains(index++) && !slot.mean.any().item<bool>())
      continue;
    const Tensor& gradient = gradients.at(slot.name);
    slot.mean.lerp_(gradient, 1 - kMeanDecay);
    if (slot.weight.dim() > 1) slot.weight.mul_(1 - (learning_rate * weight_decay_));
    if (slot.square.defined()) {
      slot.square.mul_(kSquareDecay).addcmul_(gradient, gradient, 1 - kSquareDecay);
      slot.weight.addcdiv_(slot.mean, (square_scale * slot.square).sqrt_().add_(kEpsilon),
                           -learning_rate * mean_scale);
    } else {
      // Nesterov's look-ahead: the mean as it would be after one more gradient like this one.
      slot.weight.add_(orthogonalised(slot.mean.lerp(gradient, 1 - kMeanDecay)), -learning_rate);
    }
  }
}

NamedTensors Optimizer::state() const {
  NamedTensors state;
  for (const Slot& slot : slots_) {
    state[slot.name + ".exp_avg"] = slot.mean;
    if (slot.square.defined()) state[slot.name + ".exp_avg_sq"] = slot.square;
  }
  return state;
}

}  // namespace mctsnet
