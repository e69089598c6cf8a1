#include "nets/layers.h"

namespace mctsnet {

torch::nn::Linear make_linear(int inputs, int outputs, LastLayer start) {
  torch::nn::Linear layer(inputs, outputs);
  if (start == LastLayer::kZero) {
    layer->weight.detach().zero_();
    layer->bias.detach().zero_();
  }
  return layer;
}

Mlp::Mlp(int inputs, int hidden, int outputs, LastLayer start)
    : hidden_(register_module("hidden", torch::nn::Linear(inputs, hidden))),
      output_(register_module("output", make_linear(hidden, outputs, start))) {}

MlpPtr add_mlp(torch::nn::Module& owner, const std::string& name, int inputs, int hidden,
               int outputs, LastLayer start) {
  return owner.register_module(name, std::make_shared<Mlp>(inputs, hidden, outputs, start));
}

}  // namespace mctsnet
