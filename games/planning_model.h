// What a search looks ahead in. The game itself is always played by the true rules.
#pragma once

#include <functional>
#include <memory>

#include "games/agent.h"

namespace mctsnet {

struct PlanningModel {
  GamePtr game;
  /// From a real state to one of `game`. Empty if they are the same thing.
  std::function<State(StateView)> perceive;

  States perceived(const States& real) const;
};

/// An agent for the real game, from one that plays `model.game`.
std::unique_ptr<Agent> plan_in(const PlanningModel& model, std::unique_ptr<Agent> planner);

}  // namespace mctsnet
