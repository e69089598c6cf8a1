// A round robin between agents of a two-player game. Every pair plays the same openings from both
// seats, and one Bradley-Terry fit rates them all.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "eval/arena.h"
#include "eval/snapshots.h"

namespace mctsnet {

struct Entrant {
  std::string name;
  AgentFactory agent;
  /// Only for a run's checkpoint.
  std::optional<TrainingCost> training;
  /// What its figures rest on. Each is empty if it has none.
  std::string model;
  std::string constants;
};

struct Standing {
  std::string name;
  /// The mean against all the others.
  Estimate score;
  Estimate elo;
  /// Against each entrant, in their order. Empty against itself.
  std::vector<std::optional<Estimate>> against;
  /// Of all its moves.
  Cost cost;
  std::optional<TrainingCost> training;
  std::string model;
  std::string constants;
};

struct TournamentResult {
  /// In the entrants' order.
  std::vector<Standing> standings;
  int anchor = 0;
  int openings = 0;
  /// Without those whose games all repeat another's. The intervals rest on these.
  int distinct_openings = 0;
};

/// Is shown each match as it ends, since the result keeps no games. Of a match that is cut short it
/// is shown only the finished games.
using MatchObserver =
    std::function<void(const std::string& a, const std::string& b, const MatchResult& match)>;

/// `anchor` is the index of the entrant whose rating is 0.
TournamentResult play_tournament(const Game& game, const std::vector<Entrant>& entrants, int anchor,
                                 ArenaSettings settings, ThreadPool& pool,
                                 const MatchObserver& observe = {});

}  // namespace mctsnet
