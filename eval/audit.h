// Checks on the arena and on an agent of a two-player game, to pass before a score is believed.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "eval/arena.h"

namespace mctsnet {

struct AuditedAgents {
  /// Its moves must follow from its seeds, which rules out a time budget.
  AgentFactory agent;
  /// Against whom the result is repeated.
  AgentFactory opponent;
  AgentFactory random;
};

struct AuditSettings {
  /// Of each match. Its openings must be random ones, or no seed could give fresh ones.
  ArenaSettings arena;
  int fresh_seeds = 3;
  /// A score reported from a match of the same size, to test in place of the first seed's.
  std::optional<double> claimed_score;
  /// A fault for the audit to find: this share of the openings is scored for the first seat,
  /// whoever sat there.
  double planted_seat_bias = 0;
};

struct AuditCheck {
  std::string name;
  bool passed = false;
  /// The agent's, in the games that the check added.
  double score = 0;
  /// For people.
  std::string finding;
};

/// Is shown each match as it ends, with the name of the check that it serves.
using AuditObserver =
    std::function<void(const std::string& check, std::uint64_t seed, const MatchResult& match)>;

/// In this order:
///   self_play     against itself the agent scores exactly 0.5 on every opening
///   beats_random  the 95% interval of its score against random play lies above 0.5
///   mirror        with the two agents swapped, every opening's score is mirrored
///   fresh_seeds   its score against the opponent holds, within errors clustered by opening
std::vector<AuditCheck> run_audit(const Game& game, const AuditedAgents& agents,
                                  const AuditSettings& settings, ThreadPool& pool,
                                  const AuditObserver& observe = {});

}  // namespace mctsnet
