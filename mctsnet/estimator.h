// From a traced search and its losses to one number whose gradient trains the network.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "mctsnet/loss.h"

namespace mctsnet {

/// `losses` is [M + 1, B]: l_m. Its weights, if it registers any, are trained and saved as the part
/// `estimator`. Several threads may call it at once.
class Estimator : public torch::nn::Module {
 public:
  /// Called once, before training: the place for weights that depend on the search's sizes.
  virtual void attach(const Shapes& /*shapes*/) {}

  /// How often each root is to be searched; a root's searches sit side by side in the batch.
  virtual int searches_per_root() const = 0;
  virtual bool detaches_policy_inputs() const = 0;

  /// [B]: what training minimises in expectation.
  virtual Tensor objective(const Tensor& losses) const = 0;

  /// [M, B], without gradient: the credit that each simulation's path gets. `progress` is the
  /// share of training done.
  virtual Tensor returns(const Tensor& losses, double progress) const = 0;

  /// What training passes to `surrogate` as its `returns`, for one that needs the trace for them.
  virtual Tensor credit(const Tensor& losses, const Trace& /*trace*/, double progress) const {
    return returns(losses, progress);
  }

  /// The scalar to differentiate, with `returns` held constant.
  virtual Tensor surrogate(const Tensor& losses, const Trace& trace, const Tensor& returns,
                           double progress) const = 0;

  /// The surrogate's terms that train π, by name. The metrics show the gradient of each.
  virtual std::map<std::string, Tensor> policy_terms(const Trace& /*trace*/,
                                                     const Tensor& /*returns*/,
                                                     double /*progress*/) const {
    return {};
  }
};

using EstimatorPtr = std::shared_ptr<Estimator>;
using Estimators = Registry<EstimatorPtr>;

}  // namespace mctsnet
