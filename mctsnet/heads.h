// Layers that the simulation policies and the readouts have in common.
#pragma once

#include "mctsnet/parts.h"

namespace mctsnet {

/// Scores each child from its memory, its parent's and the edge between them.
class ChildScorer : public torch::nn::Module {
 public:
  /// With a `view_size`, the parents are given as views of that size, in place of their memories.
  ChildScorer(const Shapes& shapes, int hidden, int view_size = 0);

  /// To [K, A], with zeros where an action has no child. At first it is all zeros too or, if the
  /// memory has a tally, a multiple of each child's advantage.
  Tensor forward(const Neighbourhood& nodes, const Tensor& views = {});

 private:
  Tensor log_advantage_weight_;
  torch::nn::Linear parent_;
  torch::nn::Linear child_;
  MlpPtr score_;
};

/// How AlphaZero's heads begin: a 1x1 convolution over the memory's planes, then a ReLU.
class PlaneMixer : public torch::nn::Module {
 public:
  PlaneMixer(MemoryShape memory, int planes);

  int outputs() const { return static_cast<int>(mix_->options.out_features()) * memory_.cells; }
  /// [K, H] to [K, outputs].
  Tensor forward(const Tensor& memory);

 private:
  MemoryShape memory_;
  torch::nn::Linear mix_;
};

/// AlphaZero's policy head: [K, H] to [K, A].
class PlanePolicyHead : public torch::nn::Module {
 public:
  explicit PlanePolicyHead(const Shapes& shapes);

  Tensor forward(const Tensor& memory) { return output_(planes_->forward(memory)); }

 private:
  std::shared_ptr<PlaneMixer> planes_;
  torch::nn::Linear output_;
};

}  // namespace mctsnet
