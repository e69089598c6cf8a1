// The exact value of every position that can follow those asked about, by backward induction, for
// any game in which no position recurs. Each player maximises their own return and draws uniformly
// among equal moves, which matters only with three players or more.
#pragma once

#include <cstdint>
#include <memory>

#include "games/solver.h"

namespace mctsnet {

/// More positions follow than the table holds.
class TooLarge : public Unsolved {
 public:
  using Unsolved::Unsolved;
};

class Tablebase final : public Solver {
 public:
  class Table;

  /// With a table of its own, unless it is given one.
  explicit Tablebase(GamePtr game, const SolverLimits& limits = {},
                     std::shared_ptr<Table> table = nullptr);

  /// The one for all who solve `game` in this much memory. It lasts as long as the game does.
  static std::shared_ptr<Table> shared_table(const GamePtr& game, int megabytes);

  Solution solve(StateView state) override;

  /// Those known so far, finished games included.
  std::int64_t positions() const;

 private:
  PlayerValues values(StateView state, int depth);
  Solution expand(StateView state, int depth);
  void count_new_position();

  GamePtr game_;
  SolverBudget budget_;
  std::shared_ptr<Table> table_;
  std::int64_t capacity_;
  /// The question in hand, and the positions that it has added.
  StateView root_;
  std::int64_t added_ = 0;
};

/// How many follow `root`, from how seldom random games of so many `plies` in all meet one another.
/// It is too high in a small game whose positions come at several plies, and too low in a large
/// one.
double estimate_positions(const Game& game, StateView root, std::int64_t plies);

}  // namespace mctsnet
