// The position network that every agent shares: a trunk, a summary vector that ends in tanh, and
// policy and value heads on the summary. PUCT reads the heads; MCTSnet starts its memory from here.
//
// There is no batch normalisation, which would make a position's output depend on its batch mates.
#pragma once

#include <memory>

#include "core/registry.h"
#include "games/evaluator.h"
#include "nets/layers.h"
#include "nets/value_coding.h"

namespace mctsnet {

/// [N, planes, height, width] to [N, channels, height, width].
class Trunk : public torch::nn::Module {
 public:
  virtual int channels() const = 0;
  virtual Tensor forward(const Tensor& planes) = 0;
};

/// The trunks that `network=` can name.
using Trunks = Registry<std::shared_ptr<Trunk>, const GameSpec&>;

struct TowerOutput {
  Tensor maps;          // [N, channels, height, width]
  Tensor summary;       // [N, summary], in (-1, 1)
  Tensor legal;         // [N, A], bool
  Tensor log_prior;     // [N, A], kLogOfZero where illegal
  Tensor value_logits;  // [N, V]
};

class Tower : public torch::nn::Module {
 public:
  Tower(const GameSpec& spec, std::shared_ptr<Trunk> trunk, int summary_size);

  /// From the `network` group.
  static std::shared_ptr<Tower> make(const Config& config, const GameSpec& spec);

  int channels() const { return trunk_->channels(); }
  int summary_size() const { return static_cast<int>(summary_->options.out_features()); }
  /// The device and floating-point type of the weights.
  torch::TensorOptions options() const { return summary_->weight.options(); }

  TowerOutput forward(const Game& game, const States& positions);

 private:
  std::shared_ptr<Trunk> trunk_;
  torch::nn::Linear summary_;
  MlpPtr policy_;
  MlpPtr value_;
};

/// The tower's heads, for the searches that know nothing of LibTorch.
EvaluatorPtr make_network_evaluator(GamePtr game, std::shared_ptr<Tower> tower);

}  // namespace mctsnet
