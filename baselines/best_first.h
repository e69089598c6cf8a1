// Best-first search of a puzzle, in the family of Levin tree search and PHS (Orseau and Lelis,
// 2021). It opens the move with the least log(depth) - log P(path) - w * log(parent's value),
// values no position twice, and then walks the solution.
#pragma once

#include <memory>

#include "games/agent.h"
#include "games/evaluator.h"

namespace mctsnet {

struct BestFirstSettings {
  /// For a level. The first move may take them all.
  int calls = 1000;
  /// w
  double value_weight = 8;
  /// Of log P(path).
  double prior_weight = 1;
};

/// Throws InputError unless the game is a puzzle.
void check_best_first_fits(const GameSpec& spec);

/// Throws InputError if it meets chance.
std::unique_ptr<Agent> make_best_first(GamePtr game, EvaluatorPtr evaluator,
                                       const BestFirstSettings& settings);

}  // namespace mctsnet
