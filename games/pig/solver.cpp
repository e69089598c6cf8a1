#include "games/pig/solver.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "games/rules.h"

namespace mctsnet {
namespace {

/// Far below what the floats of a Solution can show.
constexpr double kConverged = 1e-12;

float value_of(double odds) { return static_cast<float>((2 * odds) - 1); }

class PigSolver final : public Solver {
 public:
  PigSolver(Pig rules, std::shared_ptr<PigOdds> odds, const SolverLimits& limits)
      : rules_(std::move(rules)), odds_(std::move(odds)), budget_(limits) {}

  Solution solve(StateView state) override {
    const auto position = position_of<Pig::Position>(state);
    if (rules_.is_over(position)) return {};
    budget_.start();
    odds_->prepare(budget_);

    const int own = position.own();
    const int other = position.other();
    const float roll = value_of(odds_->after_rolling(own, other, position.turn_total));
    Solution solution{.values = zero_sum(position.player, roll)};
    if (position.is_rolling) return solution;
    solution.moves.push_back({Pig::kRoll, roll});
    if (position.turn_total > 0) {
      const float hold = value_of(odds_->after_holding(own, other, position.turn_total));
      solution.moves.push_back({Pig::kHold, hold});
      solution.values = zero_sum(position.player, std::max(roll, hold));
    }
    return solution;
  }

 private:
  Pig rules_;
  std::shared_ptr<PigOdds> odds_;
  SolverBudget budget_;
};

}  // namespace

void PigOdds::prepare(SolverBudget& budget) {
  const std::lock_guard lock(mutex_);
  if (is_ready_) return;
  budget.require_bytes(sizeof(double) * target_ * target_);
  at_turn_start_.assign(target_ * target_, 0.5);
  for (int higher = target_ - 1; higher >= 0; --higher) {
    for (int lower = higher; lower >= 0; --lower) iterate(higher, lower, budget);
  }
  is_ready_ = true;
}

void PigOdds::iterate(int first, int second, SolverBudget& budget) {
  const auto update = [this](int own, int other) {
    const double odds = after_rolling(own, other, 0);
    return std::abs(odds - std::exchange(at_turn_start_[index(own, other)], odds));
  };
  for (double change = 1; change > kConverged; budget.tick()) {
    change = update(first, second);
    change += update(second, first);
  }
}

double PigOdds::after_rolling(int own, int other, int turn_total) const {
  const double after_a_one = 1 - at_turn_start_[index(other, own)];
  // The odds with 1 to 6 points more than `total`, which starts one short of the target.
  std::array<double, Pig::kFaces> ahead;
  ahead.fill(1);
  for (int total = target_ - own - 1;; --total) {
    const double rolling =
        (after_a_one + ahead[1] + ahead[2] + ahead[3] + ahead[4] + ahead[5]) / Pig::kFaces;
    if (total == turn_total) return rolling;
    const double best = std::max(rolling, after_holding(own, other, total));
    ahead = {best, ahead[0], ahead[1], ahead[2], ahead[3], ahead[4]};
  }
}

std::unique_ptr<Solver> make_pig_solver(const Pig& rules, std::shared_ptr<PigOdds> odds,
                                        const SolverLimits& limits) {
  return std::make_unique<PigSolver>(rules, std::move(odds), limits);
}

}  // namespace mctsnet
