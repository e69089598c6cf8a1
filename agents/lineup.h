// Agents as they are measured: each with its model's tuned constants, those that meet on the same
// tower, and those that are timed on the same engine.
#pragma once

#include <string>
#include <vector>

#include "agents/agents.h"
#include "agents/tuned_constants.h"
#include "games/position_file.h"

namespace mctsnet {

/// What a figure rests on. Each is empty where the agent has none.
struct Credits {
  /// As the config names it.
  std::string model;
  /// TunedAgent::status.
  std::string constants;
  /// "eigen" or "torch".
  std::string engine;

  /// `model`, `constants` and `inference`.
  Json json() const;
};

struct Player {
  /// With the constants that it plays by.
  Config agent;
  AgentRecipe recipe;
  Networks networks;
  Credits credits;

  AgentFactory factory() const { return recipe.build(networks); }
  /// Such as "puct (25 simulations, pretrained, tuned)".
  std::string title() const;
  /// The same player, on the same networks, with other settings.
  Player with(const Config& changed, const GamePtr& game) const;
};

/// Reads and checks all of `agent`, and loads its networks, but leaves its constants as they are.
Player seat_untuned(const Config& agent, const GamePtr& game, const Assignment& assignment = {});

/// With the constants that its model carries for its budget.
Player with_model_constants(const Player& player, const GamePtr& game, Purpose purpose);

/// Both of the above.
Player seat_player(const Config& agent, const GamePtr& game, Purpose purpose,
                   const Assignment& assignment = {});

/// Agents that play one another. If just one model is named among them, it serves every agent that
/// names none and can use it.
std::vector<Player> seat_players(const std::vector<Config>& agents, const GamePtr& game,
                                 const Assignment& assignment);

/// That each of the players can play from the record.
RecordCheck playable_by(const std::vector<Player>& players, const GamePtr& game);

/// Whether the agent, which may be `auto`, needs a model and has one for just this game.
bool has_model_for(const Config& agent, const GamePtr& game);

/// Whether it has a time budget, and leaves the choice of engine to the program.
bool is_timed_on_any_engine(const Config& agent);

/// Eigen is many times faster, so if one that is timed runs on LibTorch, all do that may.
void level_engines(std::span<Player> players);

}  // namespace mctsnet
