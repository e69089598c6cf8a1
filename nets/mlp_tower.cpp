// Fully connected layers on the flattened planes, with one linear layer for each head.

#include "nets/tower.h"

namespace mctsnet {
namespace {

class MlpTower final : public Tower {
 public:
  MlpTower(const Config& config, const GameSpec& spec)
      : planes_(spec.planes), actions_(spec.actions), values_(ValueCoding(spec).size()) {
    constexpr std::size_t kMaxLayers = 64;
    const std::vector<Config> widths = config["hidden"].items();
    if (widths.empty() || widths.size() > kMaxLayers) {
      config["hidden"].fail(fmt::format("needs 1 to {} widths", kMaxLayers));
    }
    const auto list = register_module("hidden", std::make_shared<torch::nn::Module>());
    int inputs = spec.encoded_size();
    for (const Config& width : widths) {
      const int outputs = width.integer(1, 4096);
      layers_.emplace_back(list->register_module(std::to_string(layers_.size()),
                                                 torch::nn::Linear(inputs, outputs)));
      inputs = outputs;
    }
    const std::string heads = config["heads"].one_of({"both", "policy", "value"});
    if (heads != "value") policy_ = register_module("policy", torch::nn::Linear(inputs, actions_));
    if (heads != "policy") value_ = register_module("value", torch::nn::Linear(inputs, values_));
  }

  /// It keeps nothing by cell, so its maps are the planes themselves.
  int channels() const override { return planes_; }
  int summary_size() const override {
    return static_cast<int>(layers_.back()->options.out_features());
  }
  Heads heads() const override { return {!policy_.is_empty(), !value_.is_empty()}; }
  torch::TensorOptions options() const override { return layers_.front()->weight.options(); }

  Activations run(const Tensor& planes) override {
    Activations output{.maps = planes};
    Tensor vector = planes.flatten(1);
    for (torch::nn::Linear& layer : layers_) {
      vector = layer(vector).relu_();
      output.hidden.push_back(vector);
    }
    const std::int64_t count = planes.size(0);
    output.summary = vector.tanh();
    output.policy_logits = heads().policy ? policy_(vector) : vector.new_zeros({count, actions_});
    output.value_logits = heads().value ? value_(vector) : vector.new_zeros({count, values_});
    return output;
  }

 private:
  int planes_;
  int actions_;
  int values_;
  std::vector<torch::nn::Linear> layers_;
  torch::nn::Linear policy_{nullptr};
  torch::nn::Linear value_{nullptr};
};

const bool has_mlp_tower = Towers::add<MlpTower>("mlp");

}  // namespace
}  // namespace mctsnet
