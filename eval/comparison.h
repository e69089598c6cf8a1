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

}  // namespace mctsnet
