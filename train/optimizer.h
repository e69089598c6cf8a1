// Adam, or Muon (Jordan et al., 2024) for the layers' matrices with Adam for the rest; both with
// decoupled weight decay. LibTorch's optimisers key their state by address, so it could not be
// written to a checkpoint by name.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "nets/checkpoint.h"

namespace mctsnet {

struct OptimizerSettings {
  enum class Rule { kAdam, kMuon };

  Rule rule = Rule::kAdam;
  /// Spares biases and scalars.
  double weight_decay = 0;
};

class Optimizer {
 public:
  Optimizer(const NamedTensors& weights, const OptimizerSettings& settings);

  /// Of `loss`, with zeros for a weight that it does not depend on. They are tensors of their own
  /// and not the weights' .grad, so several threads may call this at once. `reached`, if given,
  /// gets the numbers of the other weights, in the order of their names.
  NamedTensors gradients(const Tensor& loss, std::vector<int>* reached = nullptr) const;

  /// `step` counts from 1. A weight that no loss has ever reached does not even decay, so that a
  /// term which is switched off leaves its head as it began. Without `reached`, all are.
  void update(const NamedTensors& gradients, double learning_rate, std::int64_t step,
              const std::set<int>* reached = nullptr);

  /// The moments themselves, not copies.
  NamedTensors state() const;

 private:
  struct Slot {
    std::string name;
    Tensor weight;
    Tensor mean;
    /// Undefined where Muon is used.
    Tensor square;
  };

  std::vector<Slot> slots_;
  double weight_decay_;
};

}  // namespace mctsnet
