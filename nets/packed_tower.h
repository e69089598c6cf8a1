// A trained tower on Eigen alone, for play. It keeps its own copy of the weights.
#pragma once

#include <memory>
#include <string>

#include "games/evaluator.h"
#include "nets/eigen/layers.h"
#include "nets/readings.h"

namespace mctsnet {

class PackedTower {
 public:
  /// A row for each position. A head that the tower lacks gives zeros.
  struct Output {
    packed::Buffer summary;
    packed::Buffer policy_logits;
    packed::Buffer value_logits;
  };

  virtual ~PackedTower() = default;

  /// Safe to call from several threads, each with its own `output`.
  void forward(const Game& game, const States& positions, Output& output) const;

 private:
  virtual bool takes_hints() const { return false; }
  /// From [count, planes, height, width].
  virtual void run(const float* planes, int count, Output& output) const = 0;
};

using PackedTowerPtr = std::shared_ptr<const PackedTower>;

/// From the weights under "tower.". Null unless `kind` is resnet or mlp.
PackedTowerPtr pack_tower(const std::string& kind, const GameSpec& spec,
                          const packed::Weights& weights);

/// Writes the log-softmax of the legal actions' logits to their places in `log_policy`.
void write_log_policy(const float* logits, const ActionList& legal, float* log_policy);

EvaluatorPtr make_packed_evaluator(GamePtr game, PackedTowerPtr tower,
                                   ValueReading reading = ValueReading::kExpected);

}  // namespace mctsnet
