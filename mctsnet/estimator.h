// From a traced search and its losses to one number whose gradient trains the network.
#pragma once

#include <memory>

#include "mctsnet/loss.h"

namespace mctsnet {

/// `losses` is [M + 1, B]: l_m.
class Estimator {
 public:
  virtual ~Estimator() = default;

  /// How often each root is to be searched; a root's searches sit side by side in the batch.
  virtual int searches_per_root() const = 0;
  virtual bool detaches_policy_inputs() const = 0;

  /// [B]: what training minimises in expectation.
  virtual Tensor objective(const Tensor& losses) const = 0;

  /// [M, B], without gradient: the credit that each simulation's path gets. `progress` is the
  /// share of training done.
  virtual Tensor returns(const Tensor& losses, double progress) const = 0;

  /// The scalar to differentiate, with `returns` held constant.
  virtual Tensor surrogate(const Tensor& losses, const Trace& trace, const Tensor& returns,
                           double progress) const = 0;
};

using EstimatorPtr = std::shared_ptr<const Estimator>;
using Estimators = Registry<EstimatorPtr>;

}  // namespace mctsnet
