// The one way in which trainers gather experience: whole games, many in step.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/thread_pool.h"
#include "games/agent.h"

namespace mctsnet {

/// One of the learner's turns.
struct Experience {
  State state;
  /// The move that was played, with the policy and the values to learn from.
  Decision decision;
  /// Of this move and of all others until the learner's next turn, by the game's discount.
  PlayerValues rewards{};
  /// How many moves those are.
  int plies = 0;
};

void carry(auto& wire, Experience& turn) {
  auto& [state, decision, rewards, plies] = turn;
  wire(state, decision, rewards, plies);
}

struct Episode {
  std::vector<Experience> turns;
  /// What was still to come when a puzzle's steps ran out. Zero after a real end.
  PlayerValues final_values{};
};

void carry(auto& wire, Episode& episode) {
  auto& [turns, final_values] = episode;
  wire(turns, final_values);
}

struct Participants {
  AgentFactory learner;
  /// If set, it looks at each of the learner's positions too, and its opinion is what is kept.
  AgentFactory teacher;
  /// If set, it takes all seats but one in `opponent_share` of the games.
  AgentFactory opponent;
};

struct ActorSettings {
  int games = 0;
  /// Games whose network calls go together.
  int batch = 64;
  /// A game begins after up to this many uniformly random moves.
  int random_plies = 0;
  /// This many of the learner's first moves are drawn from its policy, whatever it would play.
  int sampled_plies = 0;
  double opponent_share = 0;
};

struct PlayedRound {
  std::vector<Episode> episodes;
  /// Moves played and simulations made.
  std::int64_t environment_steps = 0;
  std::int64_t network_passes = 0;
};

void carry(auto& wire, PlayedRound& played) {
  auto& [episodes, environment_steps, network_passes] = played;
  wire(episodes, environment_steps, network_passes);
}

/// The agent whose opinion is kept must give Decision::values.
PlayedRound act(const Game& game, const Participants& participants, const ActorSettings& settings,
                std::uint64_t seed, ThreadPool& pool);

}  // namespace mctsnet
