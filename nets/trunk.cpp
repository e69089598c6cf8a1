#include "nets/trunk.h"

#include <cmath>
#include <utility>

namespace mctsnet {
namespace {

class SummaryTower final : public Tower {
 public:
  SummaryTower(std::shared_ptr<Trunk> trunk, const GameSpec& spec, int summary_size)
      : trunk_(register_module("trunk", std::move(trunk))),
        summary_(register_module(
            "summary",
            torch::nn::Linear(trunk_->channels() * spec.height * spec.width, summary_size))),
        policy_(add_mlp(*this, "policy", summary_size, summary_size, spec.actions)),
        value_(add_mlp(*this, "value", summary_size, summary_size, ValueCoding(spec).size())) {}

  int channels() const override { return trunk_->channels(); }
  int summary_size() const override { return static_cast<int>(summary_->options.out_features()); }
  torch::TensorOptions options() const override { return summary_->weight.options(); }

  Activations run(const Tensor& planes) override {
    const Tensor maps = trunk_->forward(planes);
    const Tensor features = flatten_by_cell(maps);
    // Normalised within each position, or a high learning rate saturates the tanh for good.
    const Tensor summary = torch::layer_norm(summary_(features), {summary_size()}).tanh();
    return {.maps = maps,
            .summary = summary,
            .policy_logits = policy_->forward(summary),
            .value_logits = value_->forward(summary),
            .hidden = {features, summary}};
  }

 private:
  std::shared_ptr<Trunk> trunk_;
  torch::nn::Linear summary_;
  MlpPtr policy_;
  MlpPtr value_;
};

}  // namespace

std::shared_ptr<Tower> make_tower_on(std::shared_ptr<Trunk> trunk, const GameSpec& spec,
                                     int summary_size) {
  return std::make_shared<SummaryTower>(std::move(trunk), spec, summary_size);
}

torch::nn::Conv2d make_convolution(int inputs, int outputs, int side, double gain) {
  torch::nn::Conv2d layer(torch::nn::Conv2dOptions(inputs, outputs, side).padding(side / 2));
  layer->weight.detach().normal_(0, gain * std::sqrt(2.0 / (side * side * inputs)));
  layer->bias.detach().zero_();
  return layer;
}

Tensor pad_for_convolutions(const Tensor& planes) {
  // oneDNN compiles and keeps a kernel for each shape, so batches come in few sizes.
  constexpr int kBatchStep = 8;
  const std::int64_t count = planes.size(0);
  const std::int64_t padding = count < kBatchStep ? 0 : -count & (kBatchStep - 1);
  const Tensor padded = padding > 0 ? torch::cat({planes, planes.narrow(0, 0, padding)}) : planes;
  // Channels-last convolutions are a third faster on a CPU.
  return padded.contiguous(torch::MemoryFormat::ChannelsLast);
}

Tensor without_padding(const Tensor& outputs, std::int64_t count) {
  return outputs.size(0) > count ? outputs.narrow(0, 0, count) : outputs;
}

}  // namespace mctsnet
