#include "train/adam.h"

#include <cmath>

namespace mctsnet {
namespace {

constexpr double kMeanDecay = 0.9;
/// Below the usual 0.999, which remembers for longer than a short run lasts.
constexpr double kSquareDecay = 0.99;
constexpr double kEpsilon = 1e-8;

}  // namespace

Adam::Adam(const NamedTensors& weights, double weight_decay) : weight_decay_(weight_decay) {
  for (const auto& [name, weight] : weights) {
    names_.push_back(name);
    weights_.push_back(weight);
    means_.push_back(torch::zeros_like(weight));
    squares_.push_back(torch::zeros_like(weight));
  }
}

std::vector<Tensor> Adam::gradients(const Tensor& loss) const {
  std::vector<Tensor> gradients(weights_.size());
  if (loss.requires_grad()) {
    gradients = torch::autograd::grad({loss}, weights_, {}, false, false, /*allow_unused=*/true);
  }
  for (std::size_t index = 0; index < weights_.size(); ++index) {
    if (!gradients[index].defined()) gradients[index] = torch::zeros_like(weights_[index]);
  }
  return gradients;
}

void Adam::update(const std::vector<Tensor>& gradients, double learning_rate, std::int64_t step) {
  const torch::NoGradGuard no_gradients;
  const double mean_scale = 1 / (1 - std::pow(kMeanDecay, step));
  const double square_scale = 1 / (1 - std::pow(kSquareDecay, step));
  for (std::size_t index = 0; index < weights_.size(); ++index) {
    const Tensor& gradient = gradients[index];
    means_[index].lerp_(gradient, 1 - kMeanDecay);
    squares_[index].mul_(kSquareDecay).addcmul_(gradient, gradient, 1 - kSquareDecay);
    if (weights_[index].dim() > 1) weights_[index].mul_(1 - (learning_rate * weight_decay_));
    weights_[index].addcdiv_(means_[index], (square_scale * squares_[index]).sqrt_().add_(kEpsilon),
                             -learning_rate * mean_scale);
  }
}

NamedTensors Adam::state() const {
  NamedTensors state;
  for (std::size_t index = 0; index < names_.size(); ++index) {
    state[names_[index] + ".exp_avg"] = means_[index];
    state[names_[index] + ".exp_avg_sq"] = squares_[index];
  }
  return state;
}

}  // namespace mctsnet
