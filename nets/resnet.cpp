// AlphaZero's residual trunk, without normalisation.

#include "nets/tower.h"

namespace mctsnet {
namespace {

torch::nn::Conv2d convolution(int inputs, int outputs, double gain) {
  torch::nn::Conv2d layer(torch::nn::Conv2dOptions(inputs, outputs, 3).padding(1));
  layer->weight.detach().normal_(0, gain * std::sqrt(2.0 / (9 * inputs)));
  layer->bias.detach().zero_();
  return layer;
}

class ResidualBlock : public torch::nn::Module {
 public:
  // With nothing to normalise, a block has to begin close to the identity.
  explicit ResidualBlock(int channels)
      : first_(register_module("first", convolution(channels, channels, 1))),
        second_(register_module("second", convolution(channels, channels, 0.1))) {}

  Tensor forward(const Tensor& maps) { return second_(first_(maps).relu_()).add_(maps).relu_(); }

 private:
  torch::nn::Conv2d first_;
  torch::nn::Conv2d second_;
};

class ResNet final : public Trunk {
 public:
  ResNet(const GameSpec& spec, int channels, int blocks)
      : stem_(register_module("stem", convolution(spec.planes, channels, 1))),
        cell_bias_(
            register_parameter("cell_bias", torch::zeros({spec.height, spec.width, channels}))) {
    const auto list = register_module("blocks", std::make_shared<torch::nn::Module>());
    for (int block = 0; block < blocks; ++block) {
      blocks_.push_back(
          list->register_module(std::to_string(block), std::make_shared<ResidualBlock>(channels)));
    }
  }

  int channels() const override { return static_cast<int>(cell_bias_.size(2)); }

  Tensor forward(const Tensor& planes) override {
    // Channels-last convolutions are a third faster on a CPU.
    Tensor maps = stem_(planes.contiguous(torch::MemoryFormat::ChannelsLast));
    maps = maps.add_(cell_bias_.permute({2, 0, 1})).relu_();
    for (const auto& block : blocks_) maps = block->forward(maps);
    return maps;
  }

 private:
  torch::nn::Conv2d stem_;
  /// Tells the convolutions where they are: in Connect Four, odd and even rows differ.
  Tensor cell_bias_;
  std::vector<std::shared_ptr<ResidualBlock>> blocks_;
};

const bool has_resnet = Trunks::add("resnet", [](const Config& config, const GameSpec& spec) {
  const int channels = config["channels"].integer(1, 1024);
  return std::make_shared<ResNet>(spec, channels, config["blocks"].integer(0, 80));
});

}  // namespace
}  // namespace mctsnet
