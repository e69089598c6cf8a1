// UCT (Kocsis and Szepesvári, 2006): unvisited moves first, then mean + c * sqrt(ln N / n).
#pragma once

#include "baselines/tree_search.h"

namespace mctsnet {

struct UctSettings {
  TreeSearchSettings search;
  /// c
  double exploration = 1;
};

/// Only the evaluator's values are used.
std::unique_ptr<Agent> make_uct(GamePtr game, EvaluatorPtr evaluator, const UctSettings& settings);

}  // namespace mctsnet
