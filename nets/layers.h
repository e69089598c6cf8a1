#pragma once

#include "nets/tensors.h"

namespace mctsnet {

/// How a network's last layer begins. One that adds a correction to something that already works
/// starts at zero.
enum class LastLayer { kRandom, kZero };

torch::nn::Linear make_linear(int inputs, int outputs, LastLayer start);

/// Linear, ReLU, linear.
class Mlp : public torch::nn::Module {
 public:
  Mlp(int inputs, int hidden, int outputs, LastLayer start = LastLayer::kRandom);

  Tensor forward(const Tensor& inputs) { return output_(hidden_(inputs).relu_()); }

 private:
  torch::nn::Linear hidden_;
  torch::nn::Linear output_;
};

using MlpPtr = std::shared_ptr<Mlp>;

/// Makes an Mlp and registers it with `owner`.
MlpPtr add_mlp(torch::nn::Module& owner, const std::string& name, int inputs, int hidden,
               int outputs, LastLayer start = LastLayer::kRandom);

}  // namespace mctsnet
