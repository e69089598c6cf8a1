// What every game must do, tried on random playthroughs.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "games/agent.h"

namespace mctsnet {

struct Finding {
  /// What should hold.
  std::string claim;
  /// Empty if it does.
  std::string failure;
};

/// Runs `test`, which throws its reason if the claim is false.
Finding find_out(const std::string& claim, const std::function<void()>& test);

std::vector<Finding> check_game(const Game& game);

/// The first, middle and last turns of a long random game, so that a search also meets its end.
Turns sample_turns(const Game& game);

}  // namespace mctsnet
