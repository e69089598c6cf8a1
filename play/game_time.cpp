#include "play/game_time.h"

#include <algorithm>

namespace mctsnet {
namespace {

/// What the controller and the network between us may add to a move.
constexpr double kLagSeconds = 0.05;
/// Of a period. `time_left` has whole seconds, and a search can overrun by a simulation.
constexpr double kSafeShare = 0.8;
/// A game goes on until the dead stones are captured, so its end is never taken to be nearer.
constexpr double kFewestMovesLeft = 15;
constexpr double kMostDoubt = 2.5;

}  // namespace

void GameTime::restart() {
  seconds_ = rules_.main_seconds;
  stones_ = 0;
}

void GameTime::set_left(double seconds, int stones) {
  seconds_ = seconds;
  stones_ = rules_.is_japanese ? std::min(stones, 1) : stones;
}

void GameTime::spend(double seconds) {
  seconds_ -= seconds;
  if (stones_ == 0 && seconds_ < 0 && rules_.period_stones > 0) {
    seconds_ += rules_.period_seconds;
    stones_ = rules_.period_stones;
  }
  if (stones_ == 0) return;
  --stones_;
  if (stones_ == 0) {
    seconds_ = rules_.period_seconds;
    stones_ = rules_.period_stones;
  }
}

double GameTime::allowance(int empty_points, double doubt) const {
  const auto of_period = [&](double seconds, int stones) {
    return stones == 0 ? 0 : kSafeShare * seconds / stones * std::min(doubt + 0.5, 1.0);
  };
  if (stones_ > 0) return of_period(seconds_, stones_) - kLagSeconds;
  const double moves_left = std::max(empty_points / 2.0, kFewestMovesLeft);
  return (seconds_ * std::min(doubt, kMostDoubt) / moves_left) +
         of_period(rules_.period_seconds, rules_.period_stones) - kLagSeconds;
}

}  // namespace mctsnet
