// Adam with decoupled weight decay. LibTorch's own keys its state by address, so it cannot be
// written to a checkpoint by name.
#pragma once

#include <cstdint>
#include <vector>

#include "nets/checkpoint.h"

namespace mctsnet {

class Adam {
 public:
  /// The decay spares biases and scalars.
  Adam(const NamedTensors& weights, double weight_decay);

  /// The weights, in the order that gradients have.
  const std::vector<std::string>& names() const { return names_; }

  /// Of `loss`, with zeros for a weight that it does not depend on. They are tensors of their own
  /// and not the weights' .grad, so several threads may call this at once.
  std::vector<Tensor> gradients(const Tensor& loss) const;

  /// `step` counts from 1.
  void update(const std::vector<Tensor>& gradients, double learning_rate, std::int64_t step);

  /// The moments themselves, not copies.
  NamedTensors state() const;

 private:
  std::vector<std::string> names_;
  std::vector<Tensor> weights_;
  std::vector<Tensor> means_;
  std::vector<Tensor> squares_;
  double weight_decay_;
};

}  // namespace mctsnet
