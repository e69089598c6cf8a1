#include "games/clock.h"

#include <algorithm>
#include <cmath>

namespace mctsnet {

namespace {

/// From 0 to 1: how near the best of the other moves comes to the chosen one.
double rivalry(const Decision& decision, const GameSpec& spec) {
  // A move that was never tried is taken to be this far behind.
  const double telling_gap = 0.3 * spec.max_return;
  const std::optional<float> leader =
      std::ranges::find(decision.root_moves, decision.action, &RootMove::action)->value_for_mover;
  double nearest = 0;
  for (const RootMove& move : decision.root_moves) {
    if (move.action == decision.action) continue;
    const double rival =
        move.value_for_mover.value_or(decision.value_for_mover.value_or(0) - telling_gap);
    nearest =
        std::max(nearest, leader ? std::exp((rival - *leader) / telling_gap)
                                 : std::sqrt(static_cast<double>(decision.policy[move.action]) /
                                             decision.policy[decision.action]));
  }
  return std::min(nearest, 1.0);
}

}  // namespace

double doubt_of(const Decision& decision, const GameSpec& spec) {
  // The floors leave every move some search, and the divisor is the product's usual size.
  const double value =
      std::clamp(decision.value_for_mover.value_or(0) / spec.max_return, -1.0F, 1.0F);
  return (0.03 + rivalry(decision, spec)) * std::sqrt(1.02 - (value * value)) / 0.4;
}

void GameClocks::begin_move(Side side, std::optional<int> ply) {
  std::vector<Move>& moves = moves_[side];
  while (ply && !moves.empty() && moves.back().ply >= ply) moves.pop_back();
  moves.push_back({ply, moves.empty() ? 0 : moves.back().calls_so_far});
}

int GameClocks::allowance(Side side, double doubt) const {
  const std::vector<Move>& moves = moves_.at(side);
  const auto left =
      static_cast<double>(std::max<std::int64_t>(clock_.calls - moves.back().calls_so_far, 0));
  // Few games run to their limit, which may even be far beyond any real one.
  const double horizon =
      std::clamp((0.75 * most_moves_) - static_cast<double>(moves.size() - 1), 3.0, 30.0);
  return static_cast<int>(left *
                          std::min(clock_.pace * std::pow(doubt, clock_.focus) / horizon, 1.0));
}

}  // namespace mctsnet
