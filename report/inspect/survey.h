// The shape of an agent's trees over many solved positions, and what they know.
#pragma once

#include <optional>
#include <vector>

#include "eval/accuracy.h"
#include "report/inspect/linear_probe.h"

namespace mctsnet {

/// Positions with their solutions, whether or not a move can go wrong in them.
struct SolvedPositions {
  States positions;
  std::vector<Solution> solutions;
};

struct Survey {
  /// Means over the positions that allow an error.
  Estimate accuracy;
  /// Plies from the root to a simulation's end, and to the deepest node.
  double mean_depth = 0;
  double greatest_depth = 0;
  /// The root's moves that were tried.
  double width = 0;
  /// Of the simulations: those that begin with a move that keeps the exact value, and those that
  /// begin with one that does not and go on with another player's best reply.
  double best_share = 0;
  double refutation_share = 0;

  /// For every position: the root's memory, if it has one, and the exact value for the mover.
  ProbeSamples roots;
  /// And the agent's own estimate of that value.
  std::vector<double> estimates;
};

/// `agent` plans in the true rules. Without `solvers` it finds no refutations. Throws InputError if
/// no position allows an error.
Survey survey_searches(const Game& game, const AgentFactory& agent, const SolvedPositions& solved,
                       const SolverFactory& solvers, const DecisionSettings& deciding,
                       ThreadPool& pool);

}  // namespace mctsnet
