#include "eval/accuracy.h"

#include <algorithm>
#include <utility>

#include "core/progress.h"
#include "core/shared_work.h"

namespace mctsnet {

bool Exam::add(StateView position, Solution solution) {
  if (!solution.allows_error()) return false;
  positions.push_back(position);
  solutions.push_back(std::move(solution));
  return true;
}

double Exam::random_floor() const {
  check(size() > 0, "an exam has a position");
  double total = 0;
  for (const Solution& solution : solutions) {
    total += static_cast<double>(solution.best_moves().size()) / solution.moves.size();
  }
  return total / size();
}

std::vector<std::optional<Solution>> solve_all(const States& positions,
                                               const SolverFactory& solvers, ThreadPool& pool) {
  constexpr int kPositionsPerSolver = 32;
  std::vector<std::optional<Solution>> solutions(positions.size());
  Progress progress("solving", positions.size());
  fill_spans(pool, solutions, kPositionsPerSolver, [&](Span span) {
    const std::unique_ptr<Solver> solver = solvers();
    for (int index = span.begin; index < span.end; ++index) {
      try {
        solutions[index] = solver->solve(positions[index]);
      } catch (const Unsolved&) {
        solutions[index] = std::nullopt;
      }
      progress.advance_shared();
    }
  });
  return solutions;
}

Turns turns_of(const States& positions, Span span, std::uint64_t seed) {
  Turns turns;
  for (int index = span.begin; index < span.end; ++index) {
    turns.add(positions[index], derive_seed(seed, "position", {static_cast<std::uint64_t>(index)}),
              index);
  }
  return turns;
}

std::vector<Decision> decide_all(const AgentFactory& agent, const States& positions,
                                 const DecisionSettings& deciding, ThreadPool& pool) {
  std::vector<Decision> decisions(positions.size());
  Progress progress(deciding.title, positions.size());
  fill_spans(pool, decisions, deciding.batch, [&](Span span) {
    std::vector<Decision> batch = agent()->decide(turns_of(positions, span, deciding.seed));
    if (std::ranges::any_of(batch, &Decision::resigns)) {
      throw RunError("the agent resigned where it was asked for a move");
    }
    std::ranges::move(batch, decisions.begin() + span.begin);
    progress.advance_shared(span.size());
  });
  return decisions;
}

double value_lost(const Solution& solution, Action action) {
  const auto played = std::ranges::find(solution.moves, action, &MoveValue::action);
  check(played != solution.moves.end(), "an agent plays a legal move");
  if (std::ranges::binary_search(solution.best_moves(), action)) return 0;
  return std::ranges::max(solution.moves, {}, &MoveValue::value_for_mover).value_for_mover -
         played->value_for_mover;
}

AccuracyResult measure_accuracy(const AgentFactory& agent, const Exam& exam,
                                const DecisionSettings& deciding, ThreadPool& pool) {
  if (exam.size() == 0) {
    throw InputError("positions: in none of them can a move lose value, so there is no accuracy");
  }
  const std::vector<Decision> decisions = decide_all(agent, exam.positions, deciding, pool);
  AccuracyResult result;
  for (int index = 0; index < exam.size(); ++index) {
    const double lost = value_lost(exam.solutions[index], decisions[index].action);
    result.moves.push_back(decisions[index].action);
    result.kept.push_back(lost == 0 ? 1 : 0);
    result.value_lost.push_back(lost);
    result.errors += lost == 0 ? 0 : 1;
    result.mean_value_lost += lost / exam.size();
    result.cost += decisions[index].cost;
  }
  result.accuracy = wilson_interval(exam.size() - result.errors, exam.size());
  return result;
}

}  // namespace mctsnet
