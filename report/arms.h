// An ablation: several configs of one command, each an arm that is held against the first.
#pragma once

#include "report/chart.h"
#include "report/run_groups.h"

namespace mctsnet::detail {

/// Gives each later arm's main figures their paired differences from the first arm's, unless it is
/// of another game.
void add_differences(Study& study);

/// Whether it is of several comparisons, which repeat their baselines.
bool compares_arms(const Study& study);

enum class ArmRows {
  /// The agent at its own budget, and the reference.
  kMain,
  kAllBaselines,
  /// The agent's further budgets too.
  kAll,
};

/// Of such a study: each arm's own agent, and then each baseline just once, with no settings if all
/// arms share it.
Study arms_of(const Study& study, ArmRows kept);

/// Every arm and the reference, against simulations.
Chart arms_chart(const Study& study);

}  // namespace mctsnet::detail
