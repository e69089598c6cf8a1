// The position network that every agent shares: a body, a summary vector in (-1, 1), and policy and
// value heads. PUCT reads the heads; MCTSnet starts its memory from here.
//
// No tower takes statistics over a batch: a position's output never depends on its batch mates.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/registry.h"
#include "games/evaluator.h"
#include "nets/layers.h"
#include "nets/readings.h"
#include "nets/value_coding.h"

namespace mctsnet {

struct TowerOutput {
  Tensor maps;           // [N, channels, height, width]
  Tensor summary;        // [N, summary], in (-1, 1)
  Tensor legal;          // [N, A], bool
  Tensor log_prior;      // [N, A], kLogOfZero where illegal
  Tensor value_logits;   // [N, V]
  Tensor policy_logits;  // [N, A]
};

class Tower : public torch::nn::Module {
 public:
  struct Activations {
    Tensor maps;
    Tensor summary;
    /// Zeros from a head that the tower lacks.
    Tensor policy_logits;
    Tensor value_logits;
    /// The vectors between the input and the heads, each [N, width].
    std::vector<Tensor> hidden;
  };

  virtual int channels() const = 0;
  virtual int summary_size() const = 0;
  virtual Heads heads() const { return {}; }
  /// Whether the planes that it takes are followed by the game's hints.
  virtual bool takes_hints() const { return false; }
  /// The device and floating-point type of the weights.
  virtual torch::TensorOptions options() const = 0;

  /// From [N, planes, height, width].
  virtual Activations run(const Tensor& planes) = 0;

  /// `run`, in the precision that the run has chosen.
  Activations activate(const Tensor& planes);

  TowerOutput forward(const Game& game, const States& positions);
  /// From the input to the logits.
  std::vector<TracedLayer> trace(const Game& game, StateView position);
};

/// The towers that `network=` can name.
using Towers = Registry<std::shared_ptr<Tower>, const GameSpec&>;

/// The tower's heads, for the searches that know nothing of LibTorch.
EvaluatorPtr make_network_evaluator(GamePtr game, std::shared_ptr<Tower> tower,
                                    ValueReading reading = ValueReading::kExpected);

}  // namespace mctsnet
