// Training MCTSnet through its simulations.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "games/planning_model.h"
#include "games/solver.h"
#include "mctsnet/model.h"
#include "mctsnet/objective.h"
#include "train/stage.h"

namespace mctsnet {

struct SearchStageSettings {
  /// In the metrics.
  std::string name = "search";
  StageSettings stage;
  /// M, rounded. Validation uses its end.
  Schedule simulations;
  /// Parts that stay as they are.
  std::vector<std::string> frozen;
  /// Of the loss on the tower's own heads, which keeps them meaningful while it is not frozen.
  double tower_loss_weight = 1;
  /// Examples looked at for each one searched. Above 1, those that the tower gets wrong are
  /// searched more often.
  int candidates = 1;
  /// At 1 their weights leave the gradient's mean as it was. Below, the search meets a tower that
  /// errs more often, as it does on positions that it has not been trained on.
  double reweighting = 1;
  /// Whether to pass over the labels that a search made, which would teach that search's faults.
  bool exact_only = false;
  /// For a stage that asks the solver itself.
  SolverLimits solver_limits{};
  /// The stage fills in the simulations, and what the estimator asks for.
  TraceSettings trace;
  /// If set, it copies the network as it is now, for TraceSettings::packed.
  std::function<std::shared_ptr<const PackedMctsNet>()> pack;

  bool trains(const std::string& part) const { return std::ranges::count(frozen, part) == 0; }
};

/// `first_policy` is a second π, of the same kind, in which the stage keeps the weights that it
/// began with.
std::unique_ptr<Stage> make_search_stage(PlanningModel model, std::shared_ptr<MctsNet> net,
                                         Objective objective,
                                         std::shared_ptr<SimulationPolicy> first_policy,
                                         const SearchStageSettings& settings);

}  // namespace mctsnet
