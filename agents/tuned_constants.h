// The constants that a model carries for each agent, which are that agent's defaults on it.
#pragma once

#include <filesystem>
#include <string>

#include "core/config/config.h"

namespace mctsnet {

/// What an agent is asked for, and so what its constants are tuned by.
enum class Purpose { kPlay, kAccuracy };

/// Whether a key of an agent still has the value that ships with the program, and not one from the
/// command line, an experiment or a config of the user's own.
bool is_default(const Config& value);

struct TunedAgent {
  Config agent;
  /// For a table: "tuned", "untuned", "tuned with simulations=25" and the like. Empty for an agent
  /// that has no constants.
  std::string status;
};

/// `stored` is the model's text under kTunedKey, or empty. Of the constants that suit the agent,
/// those are taken that were tuned for this purpose, and at the nearest budget.
TunedAgent with_tuned_constants(const Config& agent, const Json& grid, Purpose purpose,
                                const std::string& stored, const std::filesystem::path& file);

/// Adds them to the model, in place of any that were tuned in the same way. Joint: see ranks.h.
void store_constants(const std::filesystem::path& file, const Config& agent, Purpose purpose,
                     const Json& constants);

}  // namespace mctsnet
