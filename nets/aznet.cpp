// The network of Pgx's baseline models (Koyamada et al. 2023), layer for layer, so that their
// weights fit: see scripts/convert_pgx.py. Its batch norms only ever use stored statistics.

#include <algorithm>

#include "nets/trunk.h"

namespace mctsnet {
namespace {

/// How much larger than usual fresh convolutions are. The norms' fresh variance undoes it, so it
/// only makes an optimiser's step count for less. Live statistics would damp the steps by
/// themselves; with neither, a wide trunk's activations explode at the default learning rate.
double fresh_spread(int channels) { return std::max(1.0, channels / 32.0); }

/// Batch normalisation as at inference.
class StoredNorm : public torch::nn::Module {
 public:
  StoredNorm(int channels, double spread, double scale = 1, double offset = 0)
      : weight_(register_parameter("weight", scale * torch::ones({channels}))),
        bias_(register_parameter("bias", offset * torch::ones({channels}))),
        mean_(register_parameter("running_mean", torch::zeros({channels}))),
        variance_(register_parameter("running_var", spread * spread * torch::ones({channels}))) {}

  Tensor forward(const Tensor& maps) const {
    constexpr double kHaikuEpsilon = 1e-5;
    const Tensor scale = weight_ * (variance_.detach() + kHaikuEpsilon).rsqrt();
    const Tensor offset = bias_ - (mean_.detach() * scale);
    return (maps * scale.view({-1, 1, 1})).add_(offset.view({-1, 1, 1}));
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
  // With no statistics that follow it, a block has to begin close to the identity.
  PreActivationBlock(int channels, double spread)
      : first_norm_(register_module("first_norm", std::make_shared<StoredNorm>(channels, spread))),
        first_(register_module("first", make_convolution(channels, channels, 3, spread))),
        second_norm_(
            register_module("second_norm", std::make_shared<StoredNorm>(channels, spread))),
        second_(register_module("second", make_convolution(channels, channels, 3, 0.1 * spread))) {}

  Tensor forward(const Tensor& maps) {
    const Tensor inner = first_(first_norm_->forward(maps).relu_());
    return second_(second_norm_->forward(inner).relu_()).add_(maps);
  }

 private:
  std::shared_ptr<StoredNorm> first_norm_;
  torch::nn::Conv2d first_;
  std::shared_ptr<StoredNorm> second_norm_;
  torch::nn::Conv2d second_;
};

class PreActivationTrunk final : public Trunk {
 public:
  PreActivationTrunk(const GameSpec& spec, int channels, int blocks, double spread)
      : stem_(register_module("stem", make_convolution(spec.planes, channels, 3, spread))),
        norm_(register_module("norm", std::make_shared<StoredNorm>(channels, spread))) {
    const auto list = register_module("blocks", std::make_shared<torch::nn::Module>());
    for (int block = 0; block < blocks; ++block) {
      blocks_.push_back(list->register_module(
          std::to_string(block), std::make_shared<PreActivationBlock>(channels, spread)));
    }
  }

  int channels() const override { return static_cast<int>(stem_->options.out_channels()); }

  Tensor forward(const Tensor& planes) override {
    Tensor maps = stem_(planes);
    for (const auto& block : blocks_) maps = block->forward(maps);
    return norm_->forward(maps).relu_();
  }

 private:
  torch::nn::Conv2d stem_;
  std::shared_ptr<StoredNorm> norm_;
  std::vector<std::shared_ptr<PreActivationBlock>> blocks_;
};

/// ReLU, but a plane that is off on every cell still gets the gradients that would raise it. A head
/// has only one or two planes, and with no live statistics to centre them it could die for good.
struct RevivingRelu : torch::autograd::Function<RevivingRelu> {
  static Tensor forward(torch::autograd::AutogradContext* context, const Tensor& planes) {
    context->save_for_backward({planes});
    return planes.relu();
  }

  static torch::autograd::variable_list backward(torch::autograd::AutogradContext* context,
                                                 torch::autograd::variable_list gradients) {
    const Tensor planes = context->get_saved_variables()[0];
    const Tensor is_off = planes.amax({2, 3}, /*keepdim=*/true) <= 0;
    return {gradients[0] * ((planes > 0) | (is_off & (gradients[0] < 0)))};
  }
};

/// [N, channels, height, width] to [N, cells * planes], for a head to read.
class HeadPlanes : public torch::nn::Module {
 public:
  // The planes begin well above zero, and move more slowly still than the trunk: the channels that
  // they mix are all positive, so one step shifts a whole plane.
  HeadPlanes(int channels, int planes, double spread)
      : mix_(register_module("mix", make_convolution(channels, planes, 1, spread * spread))),
        norm_(register_module("norm",
                              std::make_shared<StoredNorm>(planes, spread * spread, 0.5, 1))) {}

  Tensor forward(const Tensor& maps) {
    return flatten_by_cell(RevivingRelu::apply(norm_->forward(mix_(maps))));
  }

 private:
  torch::nn::Conv2d mix_;
  std::shared_ptr<StoredNorm> norm_;
};

/// The logits of win, draw and loss whose expected value is tanh x, from x as [N, 1]. The gradient
/// of their cross-entropy is tanh x less the target, for a draw too.
Tensor classes_of_tanh(const Tensor& x) {
  constexpr double kDrawLogit = -17;  // Its share is below a float's precision.
  return torch::cat({x, torch::full_like(x, kDrawLogit), -x}, 1);
}

class AzNet final : public Tower {
 public:
  AzNet(const GameSpec& spec, int channels, int blocks, double spread)
      : cells_(spec.height * spec.width),
        has_classes_(spec.win_draw_loss),
        trunk_(register_module(
            "trunk", std::make_shared<PreActivationTrunk>(spec, channels, blocks, spread))),
        policy_planes_(
            register_module("policy_planes", std::make_shared<HeadPlanes>(channels, 2, spread))),
        policy_(register_module("policy", torch::nn::Linear(2 * cells_, spec.actions))),
        value_planes_(
            register_module("value_planes", std::make_shared<HeadPlanes>(channels, 1, spread))),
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
  const int blocks = config["blocks"].integer(0, 80);
  return std::make_shared<AzNet>(spec, channels, blocks, fresh_spread(channels));
});

}  // namespace
}  // namespace mctsnet
