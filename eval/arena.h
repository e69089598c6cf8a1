// Matches between two agents. The unit is the opening: `a` plays it once from each seat, with `b`
// in all the others. In a puzzle an opening is a level, and `a` plays it alone.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/thread_pool.h"
#include "eval/statistics.h"
#include "games/agent.h"
#include "games/line.h"

namespace mctsnet {

struct PlayedGame;

struct ArenaSettings {
  /// A multiple of the number of players.
  int games = 0;
  int opening_plies = 0;
  /// If there are any, each is played once from each seat, in place of `games` from random ones.
  std::vector<Line> openings;
  /// Games played in step, whose network calls go together.
  int batch = 64;
  std::uint64_t seed = 0;
  /// For the progress line.
  std::string title = "arena";
  /// If set, and an exception cuts the match short, it is first given the games that had ended.
  std::function<void(std::vector<PlayedGame>)> keep_finished;
};

struct PlayedGame {
  int opening = 0;
  int seat_of_a = 0;
  /// The opening included.
  Line line;
  PlayerValues returns{};
  /// For `a`: 1 for the highest return alone, 0.5 for sharing it, otherwise 0. In a puzzle, 1 if it
  /// was solved.
  double score = 0;
  Cost cost_of_a;
  Cost cost_of_b;
};

void carry(auto& wire, PlayedGame& played) {
  auto& [opening, seat_of_a, line, returns, score, cost_of_a, cost_of_b] = played;
  wire(opening, seat_of_a, line, returns, score, cost_of_a, cost_of_b);
}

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
  /// Only between two players.
  std::optional<Estimate> elo;
  Cost cost_of_a;
  Cost cost_of_b;

  /// Those of `a`.
  double calls_per_game() const {
    return static_cast<double>(cost_of_a.network_calls) / std::ssize(games);
  }
};

/// If the game has too few openings they are used again in turn, with a warning, and an opening
/// whose games all repeat another's does not narrow the interval.
MatchResult play_match(const Game& game, const AgentFactory& a, const AgentFactory& b,
                       const ArenaSettings& settings, ThreadPool& pool);

/// A game from each of `openings`, with the agent in every seat.
std::vector<Line> play_every_seat(const Game& game, const AgentFactory& agent,
                                  const std::vector<Line>& openings, std::uint64_t seed,
                                  ThreadPool& pool);

}  // namespace mctsnet
