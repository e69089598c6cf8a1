// Where labels come from: the solver where it is quick, and a long search before that.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/progress.h"
#include "core/thread_pool.h"
#include "data/examples.h"
#include "games/agent.h"
#include "games/evaluator.h"

namespace mctsnet {

class KataGo;

struct TeacherSettings {
  /// Positions from this ply on get the set of best moves and exact values.
  int exact_from_ply = 0;
  /// Earlier ones get the visits and the mean of rollout UCT with this budget.
  int simulations = 0;
  std::uint64_t seed = 0;
  SolverLimits limits;
  /// If set, the search is PUCT over this instead.
  EvaluatorPtr network;
  /// If set, it makes every label.
  std::shared_ptr<KataGo> katago{};
};

class Teacher {
 public:
  Teacher(GamePtr game, const TeacherSettings& settings);

  /// A position beyond the solver's limits gets the search's label, and a warning.
  /// A label depends on its position alone, not on its place among `lines` or on the threads.
  std::vector<Label> label(std::span<const Line> lines, ThreadPool& pool,
                           Progress* progress = nullptr) const;

  Label search(StateView state) const;

  /// The positions of a game that the search plays from `line` on, and the solver from its first
  /// ply to `last_ply`. The search's positions get the value that the solver then finds, which
  /// knows far more than the search's own mean. Throws Unsolved.
  std::vector<Example> play_on(Line line, int last_ply, Solver& solver, Rng& rng) const;

 private:
  Decision decide(StateView state, std::uint64_t seed) const;
  Label label_from(const Decision& decision) const;

  GamePtr game_;
  TeacherSettings settings_;
};

}  // namespace mctsnet
