#include "games/solver.h"

#include <algorithm>
#include <cmath>

#include "core/interrupt.h"
#include "games/tablebase.h"

namespace mctsnet {

std::vector<Action> Solution::best_moves() const {
  if (moves.empty()) return {};
  const auto [worst, best] = std::ranges::minmax(moves, {}, &MoveValue::value_for_mover);
  // Expectations over chance, summed in another order, differ by about this much. It is relative,
  // since the discounted value of a long solution is tiny.
  const float tolerance =
      1e-5F * std::max(std::abs(worst.value_for_mover), std::abs(best.value_for_mover));
  std::vector<Action> actions;
  for (const MoveValue& move : moves) {
    if (move.value_for_mover >= best.value_for_mover - tolerance) actions.push_back(move.action);
  }
  return actions;
}

void SolverBudget::require_bytes(std::size_t bytes) const {
  if (bytes > limits_.bytes()) {
    throw Unsolved("unsolved within solver.megabytes={}", limits_.megabytes);
  }
}

void SolverBudget::check_time() const {
  stop_if_interrupted();
  if (watch_.seconds() > limits_.seconds) {
    throw Unsolved("unsolved within solver.seconds={}", limits_.seconds);
  }
}

SolverFactory solvers_for(const GamePtr& game, const SolverLimits& limits) {
  if (!game->spec().has_solver) {
    throw InputError("{} has no exact solver, so nobody knows its best moves",
                     game->spec().identity());
  }
  return [game, limits]() -> std::unique_ptr<Solver> {
    if (std::unique_ptr<Solver> own = game->own_solver(limits)) return own;
    return std::make_unique<Tablebase>(game, limits,
                                       Tablebase::shared_table(game, limits.megabytes));
  };
}

}  // namespace mctsnet
