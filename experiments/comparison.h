// One agent against the baselines on the same tower: train it, tune everyone on validation
// positions, and only then measure accuracy on the test positions and play the arena.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "core/config/config.h"
#include "eval/accuracy.h"
#include "eval/arena.h"
#include "experiments/lineup.h"
#include "experiments/workplace.h"
#include "train/examples.h"

namespace mctsnet {

struct ComparisonRow {
  /// The baseline's key in the config, or the compared agent's name.
  std::string label;
  /// Its constants, after tuning.
  Json settings;
  Credits credits;
  Budget budget;
  /// Empty in a game without a solver.
  std::optional<AccuracyResult> accuracy;
  /// Accuracy less the reference's, position by position.
  std::optional<Estimate> accuracy_gain;
  /// Against the reference or, in a puzzle, alone.
  MatchResult match;
  /// Score less the reference's, opening by opening.
  Estimate score_gain;
  /// Only between two players.
  std::optional<Estimate> elo;

  /// Over the test positions if there are any, since all rows share those.
  const Cost& cost() const { return accuracy ? accuracy->cost : match.cost_of_a; }
};

struct Comparison {
  /// Empty in a game without a solver.
  Examples test;
  /// False if the model was trained on those.
  bool is_held_out = true;
  double random_floor = 0;
  std::vector<ComparisonRow> rows;
  /// Indices into `rows`: the opponent of all, and the compared agent at its own budget.
  int reference = 0;
  int subject = 0;
};

/// Such as "puct at 25 simulations".
std::string row_title(const std::string& label, const Budget& budget);

using ComparisonJob = std::function<Comparison(const Workplace&)>;

/// Reads and checks the config of `mctsnet compare`.
ComparisonJob prepare_comparison(const Config& config, const GamePtr& game);

}  // namespace mctsnet
