// A transformer encoder with a token for each cell, normalised before each sublayer (Xiong et al.
// 2020), which lets it train without a warm-up.

#include <cmath>

#include "nets/trunk.h"

namespace mctsnet {
namespace {

/// Layer normalisation of each token.
class TokenNorm : public torch::nn::Module {
 public:
  explicit TokenNorm(int channels)
      : weight_(register_parameter("weight", torch::ones({channels}))),
        bias_(register_parameter("bias", torch::zeros({channels}))) {}

  Tensor forward(const Tensor& tokens) const {
    return torch::layer_norm(tokens, weight_.sizes(), weight_, bias_);
  }

 private:
  Tensor weight_;
  Tensor bias_;
};

class SelfAttention : public torch::nn::Module {
 public:
  SelfAttention(int channels, int heads)
      : heads_(heads),
        head_size_(channels / heads),
        input_(register_module("input", torch::nn::Linear(channels, 3 * channels))),
        output_(register_module("output", torch::nn::Linear(channels, channels))) {}

  /// [N, cells, channels] to the same.
  Tensor forward(const Tensor& tokens) {
    // Queries, keys and values, each [N, heads, cells, head size].
    const std::vector<Tensor> parts =
        input_(tokens)
            .view({tokens.size(0), tokens.size(1), 3, heads_, head_size_})
            .permute({2, 0, 3, 1, 4})
            .unbind(0);
    const Tensor scores = (parts[0] / std::sqrt(head_size_)).matmul(parts[1].transpose(2, 3));
    return output_(scores.softmax(-1).matmul(parts[2]).transpose(1, 2).flatten(2));
  }

 private:
  int heads_;
  int head_size_;
  torch::nn::Linear input_;
  torch::nn::Linear output_;
};

class EncoderBlock : public torch::nn::Module {
 public:
  EncoderBlock(int channels, int heads, int hidden)
      : attention_norm_(register_module("attention_norm", std::make_shared<TokenNorm>(channels))),
        attention_(register_module("attention", std::make_shared<SelfAttention>(channels, heads))),
        mlp_norm_(register_module("mlp_norm", std::make_shared<TokenNorm>(channels))),
        mlp_(add_mlp(*this, "mlp", channels, hidden, channels)) {}

  Tensor forward(const Tensor& tokens) {
    const Tensor mixed = tokens + attention_->forward(attention_norm_->forward(tokens));
    return mixed + mlp_->forward(mlp_norm_->forward(mixed));
  }

 private:
  std::shared_ptr<TokenNorm> attention_norm_;
  std::shared_ptr<SelfAttention> attention_;
  std::shared_ptr<TokenNorm> mlp_norm_;
  MlpPtr mlp_;
};

class EncoderTrunk final : public Trunk {
 public:
  EncoderTrunk(const Config& config, const GameSpec& spec) {
    const int width = config["channels"].integer(2, 1024);
    const int heads = config["attention_heads"].integer(1, 64);
    if (width % heads != 0) {
      config["attention_heads"].fail(
          fmt::format("{} does not divide the {} channels", heads, width));
    }
    const int hidden = width * config["expansion"].integer(1, 8);
    const int blocks = config["blocks"].integer(0, 80);

    stem_ = register_module("stem", torch::nn::Linear(spec.planes, width));
    // Of one size, so that neither what is on a cell nor where it is drowns the other.
    stem_->weight.detach().normal_(0, 0.5);
    stem_->bias.detach().zero_();
    cell_bias_ =
        register_parameter("cell_bias", 0.5 * torch::randn({spec.height, spec.width, width}));
    const auto list = register_module("blocks", std::make_shared<torch::nn::Module>());
    for (int block = 0; block < blocks; ++block) {
      blocks_.push_back(list->register_module(
          std::to_string(block), std::make_shared<EncoderBlock>(width, heads, hidden)));
    }
    norm_ = register_module("norm", std::make_shared<TokenNorm>(width));
  }

  int channels() const override { return static_cast<int>(cell_bias_.size(2)); }

  Tensor forward(const Tensor& planes) override {
    const Tensor board = stem_(planes.permute({0, 2, 3, 1})) + cell_bias_;
    Tensor tokens = board.flatten(1, 2);  // [N, cells, channels]
    for (const auto& block : blocks_) tokens = block->forward(tokens);
    return norm_->forward(tokens).reshape(board.sizes()).permute({0, 3, 1, 2});
  }

 private:
  torch::nn::Linear stem_{nullptr};
  /// All that tells attention where a token is.
  Tensor cell_bias_;
  std::vector<std::shared_ptr<EncoderBlock>> blocks_;
  std::shared_ptr<TokenNorm> norm_;
};

const bool has_transformer =
    Towers::add("transformer", [](const Config& config, const GameSpec& spec) {
      const int summary = config["summary"].integer(2, 4096);
      return make_tower_on(std::make_shared<EncoderTrunk>(config, spec), spec, {.size = summary});
    });

}  // namespace
}  // namespace mctsnet
