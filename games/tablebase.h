// The exact value of every position that can follow those asked about, by backward induction, for
// any game in which no position recurs. Each player maximises their own return and draws uniformly
// among equal moves, which matters only with three players or more.
#pragma once

#include <cstdint>
#include <unordered_map>

#include "games/solver.h"

namespace mctsnet {

class Tablebase final : public Solver {
 public:
  explicit Tablebase(GamePtr game, const SolverLimits& limits = {});

  Solution solve(StateView state) override;

  /// Those known so far, finished games included.
  std::int64_t positions() const { return std::ssize(values_); }

 private:
  PlayerValues values(StateView state, int depth);
  Solution expand(StateView state, int depth);

  GamePtr game_;
  SolverBudget budget_;
  std::unordered_map<std::uint64_t, PlayerValues> values_;
};

}  // namespace mctsnet
