// Turns a level's distances into values. Like the planes, it does not look at the steps left.
#include "games/solver.h"

#include <algorithm>

#include "games/rules.h"
#include "games/sokoban/distances.h"
#include "games/sokoban/rules.h"

namespace mctsnet {
namespace {

class SokobanSolver final : public Solver {
 public:
  SokobanSolver(const Sokoban& rules, const SolverLimits& limits)
      : rules_(rules), budget_(limits) {}

  Solution solve(StateView state) override {
    const auto position = position_of<SokobanPosition>(state);
    if (rules_.is_over(position)) return {};
    budget_.start();
    std::vector<MoveDistance> moves;
    for (Action direction = 0; direction < kDirections; ++direction) {
      if (!Sokoban::can_move(position, direction)) continue;
      SokobanPosition next = position;
      rules_.play(next, direction);
      moves.push_back({direction, fewest_moves(next)});
    }
    if (rules_.settings().rewards == SokobanRewards::solved) return discounted_solution(moves);
    return shaped_solution(position, moves);
  }

  std::optional<int> score(StateView state) override {
    budget_.start();
    return fewest_moves(position_of<SokobanPosition>(state));
  }

 private:
  std::optional<int> fewest_moves(const SokobanPosition& position) {
    if (!distances_ || !distances_->covers(position)) distances_.emplace(position);
    return distances_->fewest_moves(position, budget_);
  }

  /// Every solution earns the same but for its steps. A dead move is charged a whole episode of
  /// steps, and more if that is what it takes to rank below every move that is not.
  Solution shaped_solution(const SokobanPosition& position,
                           std::span<const MoveDistance> moves) const {
    const auto misplaced =
        std::ranges::count_if(position.boxes(), [&](int box) { return !position.has_goal(box); });
    const float prize = Sokoban::kSolvedReward + (misplaced * Sokoban::kBoxOnGoalReward);
    int dead_steps = rules_.step_limit(position);
    for (const MoveDistance& move : moves) {
      dead_steps = std::max(dead_steps, move.moves_left.value_or(0));
    }

    Solution solution;
    for (const MoveDistance& move : moves) {
      solution.moves.push_back(
          {move.action, move.moves_left ? prize + (Sokoban::kStepReward * (*move.moves_left + 1))
                                        : Sokoban::kStepReward * dead_steps});
    }
    solution.values[0] =
        std::ranges::max(solution.moves, {}, &MoveValue::value_for_mover).value_for_mover;
    return solution;
  }

  Sokoban rules_;
  SolverBudget budget_;
  /// Of the level last asked about.
  std::optional<SokobanDistances> distances_;
};

}  // namespace

std::unique_ptr<Solver> Sokoban::solver(const SolverLimits& limits) const {
  return std::make_unique<SokobanSolver>(*this, limits);
}

}  // namespace mctsnet
