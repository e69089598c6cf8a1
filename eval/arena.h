// Matches between two agents. The unit is the opening: `a` plays it once from each seat, with `b`
// in all the others.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/thread_pool.h"
#include "eval/statistics.h"
#include "games/agent.h"

namespace mctsnet {

struct ArenaSettings {
  /// A multiple of the number of players.
  int games = 0;
  int opening_plies = 0;
  /// Games played in step, whose network calls go together.
  int batch = 64;
  std::uint64_t seed = 0;
  /// For the progress line.
  std::string title = "arena";
};

struct PlayedGame {
  int opening = 0;
  int seat_of_a = 0;
  /// From the start, the opening included.
  std::vector<Action> moves;
  PlayerValues returns{};
  /// For `a`: 1 for the highest return alone, 0.5 for sharing it, otherwise 0.
  double score = 0;
  Cost cost_of_a;
  Cost cost_of_b;
};

/// All from the side of `a`.
struct MatchResult {
  std::vector<PlayedGame> games;
  /// The mean over each opening's games.
  std::vector<double> opening_scores;
  int wins = 0;
  int draws = 0;
  int losses = 0;
  int distinct_games = 0;
  Estimate score;
  Estimate elo;
  Cost cost_of_a;
  Cost cost_of_b;
};

/// If the game has too few openings they are used again in turn, with a warning, and an opening
/// whose games all repeat another's does not narrow the interval.
MatchResult play_match(const Game& game, const AgentFactory& a, const AgentFactory& b,
                       const ArenaSettings& settings, ThreadPool& pool);

}  // namespace mctsnet
