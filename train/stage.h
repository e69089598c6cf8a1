// One phase of training: what it trains and the loss of a share of a batch.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "core/schedule.h"
#include "train/batch.h"
#include "train/optimizer.h"

namespace mctsnet {

/// Means over some examples, by name. Each is a scalar, or a vector by simulation count.
using Measures = std::map<std::string, Tensor>;

struct StageSettings {
  int batch = 0;
  Schedule learning_rate;
  OptimizerSettings optimizer;
  double max_gradient_norm = 1;
  /// Whether each example is seen through a random symmetry.
  bool symmetries = true;
  /// The stage ends early at a validation with this loss or less.
  std::optional<double> stop_at_loss;
};

/// Its methods may be called from several threads at once.
class Stage {
 public:
  /// What is too dear to work out for a step that is not logged.
  struct Diagnosis {
    Measures measures;
    /// Flat, by their place in the metrics. What is logged is the norm of their mean over shards.
    Measures gradients;
  };

  struct Result {
    /// The scalar to differentiate.
    Tensor surrogate;
    /// `loss` at least; from a validation, `accuracy` too.
    Measures measures;
    /// May be empty. It is called before the surrogate is differentiated.
    std::function<Diagnosis()> diagnose;
  };

  explicit Stage(const StageSettings& settings) : settings_(settings) {}
  virtual ~Stage() = default;

  const StageSettings& settings() const { return settings_; }

  virtual std::string name() const = 0;
  virtual bool trains(const std::string& part) const = 0;
  /// Whether its gradient is noisy enough to be worth measuring.
  virtual bool reports_variance() const { return false; }

  /// Room, under their names, for weights that it wants kept as they were when it began.
  virtual NamedTensors remembered() const { return {}; }

  /// Draws `count` examples. `progress` is the share of the stage done.
  virtual Result train_on(const Examples& examples, int count, double progress, Rng& rng) const = 0;
  virtual Measures validate_on(const Batch& batch, Rng& rng) const = 0;

 private:
  StageSettings settings_;
};

}  // namespace mctsnet
