#include "games/solver.h"

#include <algorithm>
#include <mutex>

#include "games/tablebase.h"

namespace mctsnet {
namespace {

/// Expectations over chance, summed in another order, differ by about this much.
constexpr float kValueTolerance = 1e-5F;

class SharedTablebase {
 public:
  explicit SharedTablebase(GamePtr game) : game_(std::move(game)) {}

  const Tablebase& get() {
    const std::lock_guard lock(mutex_);
    if (!tablebase_) tablebase_.emplace(game_);
    return *tablebase_;
  }

 private:
  GamePtr game_;
  std::mutex mutex_;
  std::optional<Tablebase> tablebase_;
};

class TablebaseSolver final : public Solver {
 public:
  explicit TablebaseSolver(std::shared_ptr<SharedTablebase> shared)
      : shared_(std::move(shared)), tablebase_(shared_->get()) {}

  Solution solve(StateView state) override { return tablebase_.solve(state); }

 private:
  std::shared_ptr<SharedTablebase> shared_;
  const Tablebase& tablebase_;
};

}  // namespace

std::vector<Action> Solution::best_moves() const {
  if (moves.empty()) return {};
  const float best = std::ranges::max(moves, {}, &MoveValue::value_for_mover).value_for_mover;
  std::vector<Action> actions;
  for (const MoveValue& move : moves) {
    if (move.value_for_mover >= best - kValueTolerance) actions.push_back(move.action);
  }
  return actions;
}

SolverFactory solvers_for(const GamePtr& game) {
  return [game, shared = std::make_shared<SharedTablebase>(game)]() -> std::unique_ptr<Solver> {
    if (std::unique_ptr<Solver> own = game->own_solver()) return own;
    return std::make_unique<TablebaseSolver>(shared);
  };
}

}  // namespace mctsnet
