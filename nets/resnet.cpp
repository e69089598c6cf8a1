// AlphaZero's residual tower, without normalisation.

#include "nets/tower.h"

namespace mctsnet {
namespace {

/// oneDNN compiles and keeps a kernel for each shape, so batches come in few sizes.
constexpr int kBatchStep = 8;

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

/// [N, planes, height, width] to [N, channels, height, width].
class ResidualTrunk : public torch::nn::Module {
 public:
  ResidualTrunk(const GameSpec& spec, int channels, int blocks)
      : stem_(register_module("stem", convolution(spec.planes, channels, 1))),
        cell_bias_(
            register_parameter("cell_bias", torch::zeros({spec.height, spec.width, channels}))) {
    const auto list = register_module("blocks", std::make_shared<torch::nn::Module>());
    for (int block = 0; block < blocks; ++block) {
      blocks_.push_back(
          list->register_module(std::to_string(block), std::make_shared<ResidualBlock>(channels)));
    }
  }

  int channels() const { return static_cast<int>(cell_bias_.size(2)); }

  Tensor forward(Tensor planes) {
    const std::int64_t count = planes.size(0);
    const std::int64_t padding = count < kBatchStep ? 0 : -count & (kBatchStep - 1);
    if (padding > 0) planes = torch::cat({planes, planes.narrow(0, 0, padding)});
    // Channels-last convolutions are a third faster on a CPU.
    Tensor maps = stem_(planes.contiguous(torch::MemoryFormat::ChannelsLast));
    maps = maps.add_(cell_bias_.permute({2, 0, 1})).relu_();
    for (const auto& block : blocks_) maps = block->forward(maps);
    return padding > 0 ? maps.narrow(0, 0, count) : maps;
  }

 private:
  torch::nn::Conv2d stem_;
  /// Tells the convolutions where they are: in Connect Four, odd and even rows differ.
  Tensor cell_bias_;
  std::vector<std::shared_ptr<ResidualBlock>> blocks_;
};

class ResNet final : public Tower {
 public:
  ResNet(const GameSpec& spec, int channels, int blocks, int summary_size)
      : trunk_(register_module("trunk", std::make_shared<ResidualTrunk>(spec, channels, blocks))),
        summary_(register_module(
            "summary", torch::nn::Linear(channels * spec.height * spec.width, summary_size))),
        policy_(add_mlp(*this, "policy", summary_size, summary_size, spec.actions)),
        value_(add_mlp(*this, "value", summary_size, summary_size, ValueCoding(spec).size())) {}

  int channels() const override { return trunk_->channels(); }
  int summary_size() const override { return static_cast<int>(summary_->options.out_features()); }
  torch::TensorOptions options() const override { return summary_->weight.options(); }

  Activations run(const Tensor& planes) override {
    const Tensor maps = trunk_->forward(planes);
    // Flattened cell by cell, which for channels-last maps copies nothing.
    const Tensor features = maps.permute({0, 2, 3, 1}).flatten(1);  // [N, cells * channels]
    // Normalised within each position, or a high learning rate saturates the tanh for good.
    const Tensor summary = torch::layer_norm(summary_(features), {summary_size()}).tanh();
    return {.maps = maps,
            .summary = summary,
            .policy_logits = policy_->forward(summary),
            .value_logits = value_->forward(summary),
            .hidden = {features, summary}};
  }

 private:
  std::shared_ptr<ResidualTrunk> trunk_;
  torch::nn::Linear summary_;
  MlpPtr policy_;
  MlpPtr value_;
};

const bool has_resnet = Towers::add("resnet", [](const Config& config, const GameSpec& spec) {
  const int channels = config["channels"].integer(1, 1024);
  const int blocks = config["blocks"].integer(0, 80);
  return std::make_shared<ResNet>(spec, channels, blocks, config["summary"].integer(2, 4096));
});

}  // namespace
}  // namespace mctsnet
