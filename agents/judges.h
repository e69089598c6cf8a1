// How the points of a grid are measured, all on the same networks.
#pragma once

#include "agents/agents.h"
#include "eval/accuracy.h"
#include "eval/tuning.h"

namespace mctsnet {

/// Judges keep references to what they are given.
Judge judge_by_accuracy(const Networks& networks, const GamePtr& game, const Exam& validation,
                        const DecisionSettings& deciding, ThreadPool& pool);
/// Against `agent` as it is configured or, in a puzzle, alone.
Judge judge_by_score(const Config& agent, const Json& grid, const Networks& networks,
                     const GamePtr& game, const ArenaSettings& arena, ThreadPool& pool);

}  // namespace mctsnet
