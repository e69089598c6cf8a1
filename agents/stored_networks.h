// Looking into stored networks.
#pragma once

#include <filesystem>
#include <vector>

#include "agents/agents.h"
#include "games/world_model.h"

namespace mctsnet {

std::vector<TracedLayer> trace_layers(const Networks& networks, const Game& game,
                                      StateView position);

/// Whether the model has a learned search, and not a tower alone.
bool holds_search(const std::filesystem::path& file, const GameSpec& spec);

/// Between safetensors and JSON, by the names of the files. Training state is left behind.
/// Returns the number of weights.
std::int64_t convert_model(const std::filesystem::path& from, const std::filesystem::path& to,
                           const GameSpec& spec);

/// A world model, or the heads of a tower.
struct LearnedPart {
  WorldModelPtr world;
  /// It reads the likeliest class, where the game has classes.
  EvaluatorPtr evaluator;
  Heads heads;
};

LearnedPart load_part(const std::filesystem::path& file, const GamePtr& game);

}  // namespace mctsnet
