// Pig by value iteration. Banked points never fall, so pairs of scores are solved from the highest
// down, and only the two turns that a 1 leads back and forth between need iterating. The values are
// those of the game without a limit on its length.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "games/pig/rules.h"
#include "games/solver.h"

namespace mctsnet {

/// The chance that the player whose turn it is wins, under best play. All the solvers of one game
/// share it, on any thread.
class PigOdds {
 public:
  explicit PigOdds(int target) : target_(target) {}

  /// Fills the table, unless that is done. It must have returned before the odds are asked for.
  void prepare(SolverBudget& budget);

  double after_rolling(int own, int other, int turn_total) const;
  double after_holding(int own, int other, int turn_total) const {
    return 1 - at_turn_start_[index(other, own + turn_total)];
  }

 private:
  int index(int own, int other) const { return (own * target_) + other; }
  void iterate(int first, int second, SolverBudget& budget);

  int target_;
  std::mutex mutex_;
  bool is_ready_ = false;
  /// [own, other]. The odds within a turn follow from these in one pass.
  std::vector<double> at_turn_start_;
};

std::unique_ptr<Solver> make_pig_solver(const Pig& rules, std::shared_ptr<PigOdds> odds,
                                        const SolverLimits& limits);

}  // namespace mctsnet
