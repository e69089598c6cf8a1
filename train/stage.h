// One phase of training: what it trains and the loss of a share of a batch; and the kinds there
// are.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/schedule.h"
#include "games/planning_model.h"
#include "mctsnet/estimator.h"
#include "mctsnet/model.h"
#include "nets/world_net.h"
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
  struct Result {
    /// The scalar to differentiate.
    Tensor surrogate;
    /// `loss` at least; from a validation, `accuracy` too.
    Measures measures;
  };

  explicit Stage(const StageSettings& settings) : settings_(settings) {}
  virtual ~Stage() = default;

  const StageSettings& settings() const { return settings_; }

  virtual std::string name() const = 0;
  virtual bool trains(const std::string& part) const = 0;
  /// Whether its gradient is noisy enough to be worth measuring.
  virtual bool reports_variance() const { return false; }

  /// Draws `count` examples. `progress` is the share of the stage done.
  virtual Result train_on(const Examples& examples, int count, double progress, Rng& rng) const = 0;
  virtual Measures validate_on(const Batch& batch, Rng& rng) const = 0;

 private:
  StageSettings settings_;
};

/// The tower with its own heads, at about 1/M of the search's cost an example.
std::unique_ptr<Stage> make_tower_stage(GamePtr game, std::shared_ptr<Tower> tower, LossPtr loss,
                                        const StageSettings& settings);

struct SearchStageSettings {
  StageSettings stage;
  /// M, rounded. Validation uses its end.
  Schedule simulations;
  /// Parts that stay as they are.
  std::vector<std::string> frozen;
  /// Of the loss on the tower's own heads, which keeps them meaningful while it is not frozen.
  double tower_loss_weight = 1;
  /// Examples looked at for each one searched. Above 1, those that the tower gets wrong are
  /// searched more often and weighted less, which leaves the gradient's mean and cuts its variance.
  int candidates = 1;
  /// Whether to pass over the labels that a search made, which would teach that search's faults.
  bool exact_only = false;
};

struct PpoSettings {
  double clip = 0.2;
  double value_weight = 0.5;
  double entropy_weight = 0.01;
};

/// The clipped objective of Schulman et al. (2017), on examples that have Label::on_policy.
std::unique_ptr<Stage> make_ppo_stage(GamePtr game, std::shared_ptr<Tower> tower,
                                      const PpoSettings& ppo, const StageSettings& settings);

/// An example's policy is the move whose transition is to be learned.
std::unique_ptr<Stage> make_world_stage(GamePtr game, std::shared_ptr<WorldNet> net,
                                        const StageSettings& settings);

std::unique_ptr<Stage> make_search_stage(PlanningModel model, std::shared_ptr<MctsNet> net,
                                         LossPtr loss, EstimatorPtr estimator,
                                         const SearchStageSettings& settings);

}  // namespace mctsnet
