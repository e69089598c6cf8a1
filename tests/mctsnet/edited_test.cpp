// Somebody edits a formula and leaves its fast copy alone: the copy must not run.

#include "mctsnet/packed_check.h"
#include "mctsnet/packed_network.h"
#include "nets/fused_trunk.h"
#include "tests/support/learned_search.h"
#include "tests/support/torch_catch.h"

namespace mctsnet {
namespace {

class DampedBackup final : public Backup {
 public:
  explicit DampedBackup(std::shared_ptr<Backup> inner) : inner_(std::move(inner)) {}

  Tensor forward(const Tensor& parent, const Tensor& child, const Edges& edges) override {
    return inner_->forward(parent, 0.9 * child, edges);
  }

 private:
  std::shared_ptr<Backup> inner_;
};

TEST_CASE("an edited backup is told from its copy on Eigen") {
  const GamePtr game = connect4_game();
  const Model model = randomised_model(*game, tiny_config({"agent/backup=gru"}));
  const Model::Packed packed = model.pack(game->spec(), true);
  CHECK(searches_agree(*model.search(), *packed.search, *game));
  model.search()->backup = std::make_shared<DampedBackup>(model.search()->backup);
  CHECK_FALSE(searches_agree(*model.search(), *packed.search, *game));
}

TEST_CASE("an edited residual block is told from the fused trunk") {
  const packed::TrunkShape shape{.planes = 2, .height = 3, .width = 4, .channels = 5, .blocks = 1};
  std::vector<Tensor> weights{torch::zeros({3, 4, 5})};
  for (const int inputs : {2, 5, 5})
    weights.insert(weights.end(), {torch::zeros({5, inputs, 3, 3}), torch::zeros({5})});
  for (const Tensor& weight : weights) weight.requires_grad_();

  const auto matches = [&](const std::function<Tensor(const Tensor&)>& inner) {
    const auto layer = [&](const Tensor& maps, int first) {
      return torch::conv2d(maps, weights[first], weights[first + 1], 1, 1);
    };
    const auto trunk = [&](const Tensor& planes) {
      const Tensor maps = (layer(planes, 1) + weights[0].permute({2, 0, 1})).relu();
      return (layer(inner(layer(maps, 3)), 5) + maps).relu();
    };
    return fused_trunk_matches(trunk, weights, shape);
  };
  CHECK(matches([](const Tensor& maps) { return maps.relu(); }));
  CHECK_FALSE(matches([](const Tensor& maps) { return torch::leaky_relu(maps); }));
  CHECK_FALSE(matches([](const Tensor& maps) { return maps.clamp(0, 6); }));
  CHECK_FALSE(matches([](const Tensor& maps) { return maps.relu().detach(); }));
}

}  // namespace
}  // namespace mctsnet
