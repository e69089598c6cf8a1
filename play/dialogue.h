// A game between people at a terminal and an agent.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "games/agent.h"
#include "games/line.h"

namespace mctsnet {

struct Terminal {
  /// Empty at the end of the input.
  std::function<std::optional<std::string>()> read_line;
  std::function<void(const std::string&)> write;
  Colours colours = Colours::kPlain;
  /// Whether a person is typing, and not a script.
  bool is_live = false;
};

struct GameSoFar {
  Line line;
  /// The position before the last move, or empty.
  State before;
  PlayerValues returns{};
};

struct DialogueSettings {
  Line start;
  /// By seat. The agent has the others, and gives the hints.
  std::vector<bool> is_person;
  std::string agent_name;
  /// The agent resigns at a chance of winning below this.
  double resign_below = 0;
  /// Between the moves of a game that is only watched.
  double pause_seconds = 0;
  std::uint64_t seed = 0;
  /// Told of the start, and of every change.
  std::function<void(const GameSoFar&)> on_change;
};

/// Until the game ends, the person quits, or the input ends.
GameSoFar play_in_terminal(const Game& game, Agent& agent, const Terminal& terminal,
                           const DialogueSettings& settings);

/// Such as "X wins.", or "Unfinished."
std::string result_text(const Game& game, const GameSoFar& played);

}  // namespace mctsnet
