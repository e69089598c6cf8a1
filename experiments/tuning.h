// A search's constants, chosen by accuracy on validation positions or by play. An agent's `grid`
// maps some of its keys to the values to try. A key that is set on the command line keeps that
// value.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "eval/accuracy.h"
#include "eval/arena.h"
#include "experiments/agents.h"
#include "experiments/tuned_constants.h"

namespace mctsnet {

inline constexpr int kMaxGridPoints = 10'000;

struct Trial {
  /// The agent's config, with one combination filled in.
  Config agent;
  /// Its accuracy, or its score.
  Estimate merit;
  /// Breaks ties: the value lost or, in a puzzle, the moves made.
  double waste = 0;
};

/// A trial for each config, in order.
using Judge = std::function<std::vector<Trial>(const std::vector<Config>&)>;

/// Judges keep references to what they are given.
Judge judge_by_accuracy(const Networks& networks, const GamePtr& game, const Exam& validation,
                        const DecisionSettings& deciding, ThreadPool& pool);
/// Against `agent` as it is configured or, in a puzzle, alone.
Judge judge_by_score(const Config& agent, const Json& grid, const Networks& networks,
                     const GamePtr& game, const ArenaSettings& arena, ThreadPool& pool);

/// Whether the agent has that setting, and all trials could share their networks.
bool can_be_tuned(const Config& agent, const std::string& key);

/// The values to try for each key: the agent's `grid` and, in a puzzle, what matters there.
Json grid_of(const Config& agent, const GameSpec& spec, Purpose purpose);

/// Throws InputError if the grid names a key that the agent lacks, or a value that it refuses.
void check_grid(const Config& agent, const GamePtr& game);

/// Every combination, the best first; equals stay in the grid's order.
std::vector<Trial> tune_agent(const Config& agent, const Json& grid, const Judge& judge);

/// From the agent's own values, each key's values in turn with the best of the keys before it. The
/// trials are as many as the grid has values, not combinations. The best comes first.
std::vector<Trial> tune_key_by_key(const Config& agent, const Json& grid, const Judge& judge);

/// The values that `agent` has for the keys of the grid.
Json grid_settings(const Config& agent, const Json& grid);

/// The arena in which to tune by score: other openings, levels and luck than those of `arena`.
ArenaSettings tuning_arena(ArenaSettings arena);

/// As overrides, such as "exploration=1.5 move_rule=visits".
std::string settings_text(const Json& settings);

}  // namespace mctsnet
