// The part of a tower that works cell by cell, and the heads that most trunks share.
#pragma once

#include <cstdint>
#include <memory>

#include "nets/tower.h"

namespace mctsnet {

class Trunk : public torch::nn::Module {
 public:
  virtual int channels() const = 0;
  /// [N, planes, height, width] to [N, channels, height, width].
  virtual Tensor forward(const Tensor& planes) = 0;
};

struct SummarySettings {
  int size = 0;
  /// Whether it is made from the mean features on each input plane's cells and on the whole board,
  /// and not from every cell's. It then means the same wherever on the board the pieces stand.
  bool pooled = false;
  /// Cells along each edge that the trunk is not shown.
  int rim = 0;
  /// Whether the first actions are the cells, each of which adds a logit from its own features.
  bool cell_policy = false;
  /// Whether the trunk also sees the hints. They are not pooled on.
  bool hints = false;
};

/// `trunk`, one layer from its maps to the summary, and an Mlp on that for each head.
std::shared_ptr<Tower> make_tower_on(std::shared_ptr<Trunk> trunk, const GameSpec& spec,
                                     const SummarySettings& summary);

/// The game as a trunk sees it.
GameSpec without_rim(GameSpec spec, int rim);

/// Keeps the size of the board. At gain 1 it and a ReLU keep the size of their input too.
torch::nn::Conv2d make_convolution(int inputs, int outputs, int side, double gain);

/// `planes` as convolutions run fastest on them, maybe with spare positions at the end.
Tensor pad_for_convolutions(const Tensor& planes);
/// The first `count` positions, without the spare ones.
Tensor without_padding(const Tensor& outputs, std::int64_t count);

/// [N, channels, height, width] to [N, cells * channels]. Of channels-last maps it copies nothing.
inline Tensor flatten_by_cell(const Tensor& maps) { return maps.permute({0, 2, 3, 1}).flatten(1); }

}  // namespace mctsnet
