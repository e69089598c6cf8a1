// Training MCTSnet through its simulations.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "games/planning_model.h"
#include "mctsnet/estimator.h"
#include "mctsnet/model.h"
#include "train/stage.h"

namespace mctsnet {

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

std::unique_ptr<Stage> make_search_stage(PlanningModel model, std::shared_ptr<MctsNet> net,
                                         LossPtr loss, EstimatorPtr estimator,
                                         const SearchStageSettings& settings);

}  // namespace mctsnet
