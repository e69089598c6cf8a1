// The network of Pgx's baseline models (Koyamada et al. 2023), layer for layer, so that their
// weights fit: see scripts/convert_pgx.py. Its batch norms only ever use stored statistics.

#include "nets/trunk.h"

namespace mctsnet {
namespace {

/// Batch normalisation as at inference, then ReLU.
class StoredNormRelu : public torch::nn::Module {
 public:
  explicit StoredNormRelu(int channels, double scale = 1, double offset = 0)
      : weight_(register_parameter("weight", scale * torch::ones({channels}))),
        bias_(register_parameter("bias", offset * torch::ones({channels}))),
        mean_(register_parameter("running_mean", torch::zeros({channels}))),
        variance_(register_parameter("running_var", torch::ones({channels}))) {}

  Tensor forward(const Tensor& maps) const {
    constexpr double kHaikuEpsilon = 1e-5;
    const Tensor scale = weight_ * (variance_.detach() + kHaikuEpsilon).rsqrt();
    const Tensor offset = bias_ - (mean_.detach() * scale);
    return (maps * scale.view({-1, 1, 1})).add_(offset.view({-1, 1, 1})).relu_();
  }

 private:
  Tensor weight_;
  Tensor bias_;
  /// Parameters and not buffers, so that whatever saves or copies weights takes them along. They
  /// never move: they get no gradient, and weight decay spares vectors.
  Tensor mean_;
  Tensor variance_;
};

class PreActivationBlock : public torch::nn::Module {
 public:
  // Fresh statistics normalise nothing, so a block has to begin close to the identity.
  explicit PreActivationBlock(int channels)
      : first_norm_(register_module("first_norm", std::make_shared<StoredNormRelu>(channels))),
        first_(register_module("first", make_convolution(channels, channels, 3, 1))),
        second_norm_(register_module("second_norm", std::make_shared<StoredNormRelu>(channels))),
        second_(register_module("second", make_convolution(channels, channels, 3, 0.1))) {}

  Tensor forward(const Tensor& maps) {
    return second_(second_norm_->forward(first_(first_norm_->forward(maps)))).add_(maps);
  }

 private:
  std::shared_ptr<StoredNormRelu> first_norm_;
  torch::nn::Conv2d first_;
  std::shared_ptr<StoredNormRelu> second_norm_;
  torch::nn::Conv2d second_;
};

class PreActivationTrunk final : public Trunk {
 public:
  PreActivationTrunk(const GameSpec& spec, int channels, int blocks)
      : stem_(register_module("stem", make_convolution(spec.planes, channels, 3, 1))),
        norm_(register_module("norm", std::make_shared<StoredNormRelu>(channels))) {
    const auto list = register_module("blocks", std::make_shared<torch::nn::Module>());
    for (int block = 0; block < blocks; ++block) {
      blocks_.push_back(list->register_module(std::to_string(block),
                                              std::make_shared<PreActivationBlock>(channels)));
    }
  }

  int channels() const override { return static_cast<int>(stem_->options.out_channels()); }

  Tensor forward(const Tensor& planes) override {
    Tensor maps = stem_(planes);
    for (const auto& block : blocks_) maps = block->forward(maps);
    return norm_->forward(maps);
  }

 private:
  torch::nn::Conv2d stem_;
  std::shared_ptr<StoredNormRelu> norm_;
  std::vector<std::shared_ptr<PreActivationBlock>> blocks_;
};

/// [N, channels, height, width] to [N, cells * planes], for a head to read.
class HeadPlanes : public torch::nn::Module {
 public:
  // A head has one or two planes, and nothing centres them again once they fall below zero
  // everywhere. So they begin well above it, and move slowly.
  HeadPlanes(int channels, int planes)
      : mix_(register_module("mix", make_convolution(channels, planes, 1, 1))),
        norm_(register_module("norm", std::make_shared<StoredNormRelu>(planes, 0.5, 1))) {}

  Tensor forward(const Tensor& maps) { return flatten_by_cell(norm_->forward(mix_(maps))); }

 private:
  torch::nn::Conv2d mix_;
  std::shared_ptr<StoredNormRelu> norm_;
};

/// The logits of win, draw and loss whose expected value is tanh x, from x as [N, 1]. The gradient
/// of their cross-entropy is tanh x less the target, for a draw too.
Tensor classes_of_tanh(const Tensor& x) {
  constexpr double kDrawLogit = -17;  // Its share is below a float's precision.
  return torch::cat({x, torch::full_like(x, kDrawLogit), -x}, 1);
}

class AzNet final : public Tower {
 public:
  AzNet(const GameSpec& spec, int channels, int blocks)
      : cells_(spec.height * spec.width),
        has_classes_(spec.win_draw_loss),
        trunk_(
            register_module("trunk", std::make_shared<PreActivationTrunk>(spec, channels, blocks))),
        policy_planes_(register_module("policy_planes", std::make_shared<HeadPlanes>(channels, 2))),
        policy_(register_module("policy", torch::nn::Linear(2 * cells_, spec.actions))),
        value_planes_(register_module("value_planes", std::make_shared<HeadPlanes>(channels, 1))),
        value_hidden_(register_module("value_hidden", torch::nn::Linear(cells_, channels))),
        value_(register_module(
            "value", torch::nn::Linear(channels, has_classes_ ? 1 : ValueCoding(spec).size()))) {
    // Blind at first to the level that the planes begin at, or the quickest way to correct a
    // head's random output would be to switch its planes off.
    for (const Tensor& weight : {policy_->weight.detach(), value_hidden_->weight.detach()}) {
      weight.sub_(weight.mean(1, /*keepdim=*/true));
    }
    value_hidden_->bias.detach().fill_(0.1);
  }

  int channels() const override { return trunk_->channels(); }
  int summary_size() const override { return (2 * cells_) + channels(); }
  torch::TensorOptions options() const override { return value_->weight.options(); }

  Activations run(const Tensor& planes) override {
    const std::int64_t count = planes.size(0);
    const Tensor maps = trunk_->forward(pad_for_convolutions(planes));
    const Tensor for_policy = without_padding(policy_planes_->forward(maps), count);
    const Tensor by_cell = without_padding(value_planes_->forward(maps), count);
    const Tensor for_value = value_hidden_(by_cell).relu_();
    const Tensor value = value_(for_value);
    return {.maps = without_padding(maps, count),
            // A layer of its own would be weights that Pgx's files lack.
            .summary = torch::cat({for_policy, for_value}, 1).tanh(),
            .policy_logits = policy_(for_policy),
            .value_logits = has_classes_ ? classes_of_tanh(value) : value,
            .hidden = {for_policy, by_cell, for_value}};
  }

 private:
  int cells_;
  bool has_classes_;
  std::shared_ptr<Trunk> trunk_;
  std::shared_ptr<HeadPlanes> policy_planes_;
  torch::nn::Linear policy_;
  std::shared_ptr<HeadPlanes> value_planes_;
  torch::nn::Linear value_hidden_;
  torch::nn::Linear value_;
};

const bool has_aznet = Towers::add("aznet", [](const Config& config, const GameSpec& spec) {
  const int channels = config["channels"].integer(1, 1024);
  return std::make_shared<AzNet>(spec, channels, config["blocks"].integer(0, 80));
});

}  // namespace
}  // namespace mctsnet
