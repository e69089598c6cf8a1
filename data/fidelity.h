// How closely a learned part matches the truth, on the examples of a split.
#pragma once

#include <array>
#include <span>

#include "data/examples.h"
#include "games/evaluator.h"
#include "games/world_model.h"

namespace mctsnet {

struct Tally {
  int count = 0;
  double sum = 0;

  void add(double value) {
    ++count;
    sum += value;
  }
  double rate() const { return sum / count; }
};

/// Transitions that a world model gets exactly right.
struct MatchRates {
  Tally board;
  Tally reward;
  /// The same, among the transitions that have a reward.
  Tally paid_reward;
  Tally done;
  /// The next mover, and their legal moves.
  Tally turn;
  Tally all;
};

MatchRates match_rates(std::span<const Transition> predicted, std::span<const Transition> truths);

/// `transitions` has a move as each policy.
MatchRates match_rates(const WorldModel& model, const Examples& transitions);

struct HeadFidelity {
  /// Whether the favourite move is a best one, and the probability given to all best moves.
  Tally top_move;
  Tally mass_on_best;
  /// Of the mover's value.
  Tally absolute_error;
  /// Only in a game that is won, drawn or lost: whether the value is exactly right, over all
  /// positions and by their true value: -1, 0 and 1.
  Tally right_class;
  std::array<Tally, 3> by_class;
};

/// Over the examples that were solved exactly. For the classes, `evaluator` must read a class.
HeadFidelity head_fidelity(const Evaluator& evaluator, const Examples& examples);

}  // namespace mctsnet
