// PUCT, as in AlphaZero (Silver et al., 2018): Q + c * P * sqrt(N) / (1 + n), with N = 1 + Σn so
// that the very first visit already follows the prior. Q is the mover's own.
#pragma once

#include "baselines/tree_search.h"

namespace mctsnet {

/// What Q is for a move that was never tried, before the offset.
enum class FirstPlay { kParentValue, kZero };

struct PuctSettings {
  TreeSearchSettings search;
  /// c
  double exploration = 1.5;
  FirstPlay first_play = FirstPlay::kParentValue;
  double first_play_offset = 0;
  /// Maps Q to [0, 1] by the least and greatest in the tree, for returns of unknown scale.
  bool scale_values = false;
  /// KataGo's: from 0 to 1, how far c follows the spread of a node's returns.
  double variance_scale = 0;
};

std::unique_ptr<Agent> make_puct(GamePtr game, EvaluatorPtr evaluator,
                                 const PuctSettings& settings);

}  // namespace mctsnet
