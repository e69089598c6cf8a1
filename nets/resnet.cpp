// AlphaZero's residual tower, without normalisation.

#include <ATen/CPUGeneratorImpl.h>
#include <spdlog/spdlog.h>

#include "nets/fused_trunk.h"
#include "nets/trunk.h"

namespace mctsnet {
namespace {

class ResidualBlock : public torch::nn::Module {
 public:
  // With nothing to normalise, a block has to begin close to the identity.
  explicit ResidualBlock(int channels)
      : first_(register_module("first", make_convolution(channels, channels, 3, 1))),
        second_(register_module("second", make_convolution(channels, channels, 3, 0.1))) {}

  Tensor forward(const Tensor& maps) { return second_(first_(maps).relu_()).add_(maps).relu_(); }

 private:
  torch::nn::Conv2d first_;
  torch::nn::Conv2d second_;
};

class ResidualTrunk final : public Trunk {
 public:
  ResidualTrunk(const GameSpec& spec, int channels, int blocks, bool fuses)
      : fuses_(fuses),
        stem_(register_module("stem", make_convolution(spec.planes, channels, 3, 1))),
        cell_bias_(
            register_parameter("cell_bias", torch::zeros({spec.height, spec.width, channels}))) {
    const auto list = register_module("blocks", std::make_shared<torch::nn::Module>());
    for (int block = 0; block < blocks; ++block) {
      blocks_.push_back(
          list->register_module(std::to_string(block), std::make_shared<ResidualBlock>(channels)));
    }
    in_order_ = parameters();
  }

  int channels() const override { return static_cast<int>(cell_bias_.size(2)); }

  Tensor forward(const Tensor& planes) override {
    if (fuses_ && can_fuse_trunk(planes)) return run_fused_trunk(planes, in_order_);
    Tensor maps = stem_(pad_for_convolutions(planes));
    maps = maps.add_(cell_bias_.permute({2, 0, 1})).relu_();
    for (const auto& block : blocks_) maps = block->forward(maps);
    return without_padding(maps, planes.size(0));
  }

 private:
  bool fuses_;
  torch::nn::Conv2d stem_;
  /// Tells the convolutions where they are: in Connect Four, odd and even rows differ.
  Tensor cell_bias_;
  std::vector<std::shared_ptr<ResidualBlock>> blocks_;
  /// All the parameters, which are slow to list.
  std::vector<Tensor> in_order_;
};

/// The fused trunk is a second copy of the formula above, which somebody may have edited. They are
/// compared on a small trunk.
bool is_formula_fused(GameSpec spec, int channels, int blocks) {
  spec.height = std::min(spec.height, 4);
  spec.width = std::min(spec.width, 5);
  const packed::TrunkShape shape{spec.planes, spec.height, spec.width, std::min(channels, 8),
                                 std::min(blocks, 4)};
  at::Generator generator = at::detail::getDefaultCPUGenerator();
  const Tensor state = generator.get_state();
  ResidualTrunk small(spec, shape.channels, shape.blocks, /*fuses=*/false);
  const bool matches = fused_trunk_matches(std::bind_front(&ResidualTrunk::forward, &small),
                                           small.parameters(), shape);
  generator.set_state(state);
  if (!matches) spdlog::info("the resnet differs from its fused copy, so it runs as it is written");
  return matches;
}

std::shared_ptr<Tower> make_resnet(const Config& config, const GameSpec& spec,
                                   SummarySettings summary) {
  const int channels = config["channels"].integer(1, 1024);
  const int blocks = config["blocks"].integer(0, 80);
  summary.size = config["summary"].integer(2, 4096);
  summary.hints = config["hints"].boolean() && spec.hints.planes > 0;
  GameSpec seen = without_rim(spec, summary.rim);
  if (summary.hints) seen.planes += spec.hints.planes;
  const bool fuses = is_formula_fused(seen, channels, blocks);
  return make_tower_on(std::make_shared<ResidualTrunk>(seen, channels, blocks, fuses), spec,
                       summary);
}

const bool has_resnets =
    Towers::add("resnet", [](const Config& config,
                             const GameSpec& spec) { return make_resnet(config, spec, {}); }) &&
    Towers::add("pooled_resnet", [](const Config& config, const GameSpec& spec) {
      const int widest_rim = (std::min(spec.height, spec.width) - 1) / 2;
      const SummarySettings summary{.pooled = true,
                                    .rim = config["rim"].integer(0, widest_rim),
                                    .cell_policy = config["cell_policy"].boolean()};
      if (summary.cell_policy && (summary.rim > 0 || spec.actions < spec.height * spec.width)) {
        config["cell_policy"].fail("needs a move for each cell, and no rim");
      }
      return make_resnet(config, spec, summary);
    });

}  // namespace
}  // namespace mctsnet
