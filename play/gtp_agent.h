// An outside engine as an agent.
#pragma once

#include <string>
#include <vector>

#include "games/agent.h"

namespace mctsnet {

struct GtpAgentSettings {
  /// The program and its arguments.
  std::vector<std::string> command;
  /// For each answer.
  double timeout = 60;
};

/// Throws InputError if the game is not played over GTP, or the program cannot be started. Agents
/// take turns with the engines, so there is at most one for each thread. They throw RunError if
/// theirs hangs, dies, refuses a command or plays an illegal move.
AgentFactory make_gtp_agents(const GamePtr& game, const GtpAgentSettings& settings);

}  // namespace mctsnet
