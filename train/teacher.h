// Where labels come from: the solver where it is quick, and a long search before that.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/progress.h"
#include "core/thread_pool.h"
#include "train/examples.h"

namespace mctsnet {

struct TeacherSettings {
  /// Positions from this ply on get the set of best moves and exact values.
  int exact_from_ply = 0;
  /// Earlier ones get the visits and the mean of rollout UCT with this budget.
  int simulations = 0;
  std::uint64_t seed = 0;
  SolverLimits limits;
};

class Teacher {
 public:
  Teacher(GamePtr game, const TeacherSettings& settings);

  /// A position beyond the solver's limits gets the search's label, and a warning.
  /// A label depends on its position alone, not on its place among `lines` or on the threads.
  std::vector<Label> label(std::span<const Line> lines, ThreadPool& pool,
                           Progress* progress = nullptr) const;

  Label search(StateView state) const;

 private:
  GamePtr game_;
  TeacherSettings settings_;
};

}  // namespace mctsnet
