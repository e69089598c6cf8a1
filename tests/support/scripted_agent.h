#pragma once

#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "games/agent.h"

namespace mctsnet {

/// Plays whatever its script says, legal or not.
class ScriptedAgent final : public Agent {
 public:
  using Script = std::function<Action(StateView)>;

  explicit ScriptedAgent(Script script) : script_(std::move(script)) {}

 private:
  std::vector<Decision> choose(const Turns& turns) override {
    std::vector<Decision> decisions(turns.size());
    for (int turn = 0; turn < turns.size(); ++turn) {
      decisions[turn].action = script_(turns.positions[turn]);
    }
    return decisions;
  }

  Script script_;
};

inline AgentFactory scripted_agent(const ScriptedAgent::Script& script) {
  return [script] { return std::make_unique<ScriptedAgent>(script); };
}

}  // namespace mctsnet
