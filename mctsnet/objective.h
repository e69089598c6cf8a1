// From a trace to the scalar that training differentiates.
#pragma once

#include "core/schedule.h"
#include "mctsnet/estimator.h"
#include "nets/checkpoint.h"

namespace mctsnet {

struct Objective {
  struct Terms {
    Tensor losses;  // [M + 1, B]
    Tensor credit;  // [M, B]
    /// Loss::of_trace, which may be undefined.
    Tensor of_trace;
    Tensor surrogate;
  };

  /// See Loss::attach.
  void attach(const Shapes& shapes, const GamePtr& game) const;
  /// Their own, as the parts `loss` and `estimator`.
  NamedTensors weights() const;
  /// With `credit`, that is used in place of the estimator's.
  Terms operator()(const Trace& trace, const Targets& targets, double progress,
                   const Tensor& credit = {}) const;

  LossPtr loss;
  EstimatorPtr estimator;
  /// Of the tutor's losses, in a trace that has them.
  Schedule tutor_weight{};
};

/// Named as in a checkpoint.
NamedTensors weights_of(const torch::nn::Module& module, const std::string& part);

}  // namespace mctsnet
