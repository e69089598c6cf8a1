// An agent against exact play: how often its move keeps the value of the position.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/thread_pool.h"
#include "eval/statistics.h"
#include "games/agent.h"
#include "games/solver.h"

namespace mctsnet {

/// Solved positions in each of which some move throws value away.
struct Exam {
  States positions;
  std::vector<Solution> solutions;

  int size() const { return positions.size(); }
  /// Adds the position if it allows an error, and says whether it did.
  bool add(StateView position, Solution solution);
  /// The accuracy that uniformly random moves have in expectation.
  double random_floor() const;
};

struct DecisionSettings {
  /// Positions whose network calls go together.
  int batch = 128;
  std::uint64_t seed = 0;
  /// For the progress line.
  std::string title = "positions";
};

struct AccuracyResult {
  /// For each position: the move played, 1 if it kept the value and 0 if not, and the value lost.
  std::vector<Action> moves;
  std::vector<double> kept;
  std::vector<double> value_lost;
  int errors = 0;
  Estimate accuracy;
  double mean_value_lost = 0;
  Cost cost;
};

/// Empty for a position that is beyond the solver's limits.
std::vector<std::optional<Solution>> solve_all(const States& positions,
                                               const SolverFactory& solvers, ThreadPool& pool);

/// The turns of `span`. A position's seed depends on its index alone.
Turns turns_of(const States& positions, Span span, std::uint64_t seed);

/// The agent's decision in each position, each on its own with no tree carried over.
std::vector<Decision> decide_all(const AgentFactory& agent, const States& positions,
                                 const DecisionSettings& deciding, ThreadPool& pool);

/// What `action` gives away: 0 exactly if it is one of the best moves.
double value_lost(const Solution& solution, Action action);

/// Throws InputError if the exam is empty.
AccuracyResult measure_accuracy(const AgentFactory& agent, const Exam& exam,
                                const DecisionSettings& deciding, ThreadPool& pool);

}  // namespace mctsnet
