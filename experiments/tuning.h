// A search's constants, chosen by accuracy on validation positions. An agent's `grid` maps some
// of its keys to the values to try, and every combination is tried. A key that is set on the
// command line keeps that value.
#pragma once

#include <string>
#include <vector>

#include "eval/accuracy.h"
#include "experiments/agents.h"

namespace mctsnet {

inline constexpr int kMaxGridPoints = 10'000;

struct Trial {
  /// The agent's config, with one combination filled in.
  Config agent;
  int errors = 0;
  double value_lost = 0;
};

/// Throws InputError if the grid names a key that the agent lacks, or a value that it refuses.
void check_grid(const Config& agent, const GamePtr& game);

/// Every combination, the best first: by errors, then by value lost, then in the grid's order.
std::vector<Trial> tune_agent(const Config& agent, const Networks& networks, const GamePtr& game,
                              const Exam& validation, const Answering& answering, ThreadPool& pool);

/// The values that `agent` has for the keys of its grid.
Json grid_settings(const Config& agent);

/// As overrides, such as "exploration=1.5 move_rule=visits".
std::string settings_text(const Json& settings);

}  // namespace mctsnet
