// Several agents on the same test positions, and against the same opponent.
#pragma once

#include <string>
#include <vector>

#include "core/json.h"
#include "eval/accuracy.h"
#include "eval/arena.h"

namespace mctsnet {

struct Course {
  GamePtr game;
  /// Empty in a game without a solver. `lines` lead to its positions.
  Exam test;
  std::vector<Line> lines;
  DecisionSettings deciding;
  ArenaSettings arena;
};

/// All that is measured of one agent, as JSON, so that a sweep's jobs can share it: its `row`, its
/// result on each position (`kept`) and opening (`opening_scores`), and its `files` by name.
Json measure_agent(const Course& course, const AgentFactory& agent, const AgentFactory& reference,
                   const std::string& title, ThreadPool& pool);

/// The rows of those measurements, each with its gains over the one at `reference`, and its Elo.
Json related_rows(const Course& course, const std::vector<Json>& measured, int reference);

struct ComparisonRoles {
  /// Of each row, such as "puct at 25 simulations".
  std::vector<std::string> titles;
  /// The row of the opponent of all.
  int reference = 0;
  /// Those of the baselines at their own budgets, and last that of the compared agent.
  std::vector<int> contenders;
  /// Those on a clock.
  std::vector<int> clocked;
};

/// The compared agent against the best baseline by each measure. `accuracy` (null without test
/// positions, or on a clock, which only whole games can judge) and `score` each have that
/// baseline's `row`, and the paired `difference`. Between two players `score` has instead the
/// agent's `score` in the worse of its matches against the reference and the baseline that did best
/// against that.
Json verdict_of(const Course& course, const std::vector<Json>& measured,
                const ComparisonRoles& roles, const std::function<AgentFactory(int row)>& agent_of,
                ThreadPool& pool);

}  // namespace mctsnet
