// A search's constants, chosen by accuracy on validation positions or by play. An agent's `grid`
// maps some of its keys to the values to try. A key that is set on the command line keeps that
// value.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/config/config.h"
#include "eval/arena.h"

namespace mctsnet {

struct Trial {
  /// The agent's config, with one combination filled in.
  Config agent;
  /// Its accuracy, or its score.
  Estimate merit;
  /// Breaks ties: the value lost or, in a puzzle, the moves made or the calls spent of a clock.
  double waste = 0;
};

/// A trial for each config, in order.
using Judge = std::function<std::vector<Trial>(const std::vector<Config>&)>;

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
