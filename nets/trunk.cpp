#include "nets/trunk.h"

#include <cmath>
#include <utility>

namespace mctsnet {
namespace {

/// To [N, (planes + 1) * channels].
Tensor pool_by_plane(const Tensor& maps, const Tensor& planes) {
  const Tensor masks = torch::cat({planes, torch::ones_like(planes.narrow(1, 0, 1))}, 1).flatten(2);
  const Tensor by_cell = maps.permute({0, 2, 3, 1}).flatten(1, 2);  // [N, cells, channels]
  return (masks / masks.sum(2, true).clamp_min(1)).bmm(by_cell).flatten(1);
}

class SummaryTower final : public Tower {
 public:
  SummaryTower(std::shared_ptr<Trunk> trunk, const GameSpec& spec, const SummarySettings& settings)
      : settings_(settings),
        planes_(spec.planes),
        trunk_(register_module("trunk", std::move(trunk))),
        summary_(register_module(
            settings.pooled ? "pooled_summary" : "summary",
            torch::nn::Linear(
                trunk_->channels() * (settings.pooled ? spec.planes + 1 : spec.height * spec.width),
                settings.size))),
        policy_(add_mlp(*this, "policy", settings.size, settings.size, spec.actions)),
        value_(add_mlp(*this, "value", settings.size, settings.size, ValueCoding(spec).size())) {
    if (settings.cell_policy)
      cell_policy_ = register_module("cell_policy", torch::nn::Linear(trunk_->channels(), 1));
  }

  int channels() const override { return trunk_->channels(); }
  int summary_size() const override { return settings_.size; }
  bool takes_hints() const override { return settings_.hints; }
  torch::TensorOptions options() const override { return summary_->weight.options(); }

  Activations run(const Tensor& planes) override {
    const int rim = settings_.rim;
    const Tensor seen = rim > 0 ? planes.slice(2, rim, -rim).slice(3, rim, -rim) : planes;
    const Tensor maps = trunk_->forward(seen);
    const Tensor features =
        settings_.pooled ? pool_by_plane(maps, seen.narrow(1, 0, planes_)) : flatten_by_cell(maps);
    // Normalised within each position, or a high learning rate saturates the tanh for good.
    const Tensor summary = torch::layer_norm(summary_(features), {summary_size()}).tanh();
    Tensor logits = policy_->forward(summary);
    if (cell_policy_) {
      const Tensor by_cell = cell_policy_(maps.permute({0, 2, 3, 1})).flatten(1);
      logits = logits + torch::constant_pad_nd(by_cell, {0, logits.size(1) - by_cell.size(1)});
    }
    return {.maps = rim > 0 ? torch::constant_pad_nd(maps, {rim, rim, rim, rim}) : maps,
            .summary = summary,
            .policy_logits = logits,
            .value_logits = value_->forward(summary),
            .hidden = {features, summary}};
  }

 private:
  SummarySettings settings_;
  int planes_;
  std::shared_ptr<Trunk> trunk_;
  torch::nn::Linear summary_;
  MlpPtr policy_;
  MlpPtr value_;
  torch::nn::Linear cell_policy_ = nullptr;
};

}  // namespace

std::shared_ptr<Tower> make_tower_on(std::shared_ptr<Trunk> trunk, const GameSpec& spec,
                                     const SummarySettings& summary) {
  return std::make_shared<SummaryTower>(std::move(trunk), without_rim(spec, summary.rim), summary);
}

GameSpec without_rim(GameSpec spec, int rim) {
  spec.height -= 2 * rim;
  spec.width -= 2 * rim;
  return spec;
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
