// A line of play.
#pragma once

#include <optional>
#include <vector>

#include "games/game.h"

namespace mctsnet {

/// Moves, and where they lead.
struct Line {
  /// Where the moves begin: a level, or a board that was set up. Empty for the game's start.
  State origin;
  /// How far into a game the origin is, as near as its board tells.
  int origin_ply = 0;
  std::vector<Action> moves;
  State state;
  /// The seat that gave up there, and so lost.
  std::optional<int> resigned;

  /// A line with no moves yet.
  static Line from(const State& origin, int ply = 0) {
    return {.origin = origin, .origin_ply = ply, .state = origin};
  }

  int ply() const { return origin_ply + static_cast<int>(moves.size()); }
  State first_state(const Game& game) const { return origin.empty() ? game.start() : origin; }

  PlayerValues play(const Game& game, Action action) {
    moves.push_back(action);
    return game.play(state, action);
  }

  /// The same line before its first move.
  Line rewound(const Game& game) const {
    return {.origin = origin, .origin_ply = origin_ply, .state = first_state(game)};
  }
};

void carry(auto& wire, Line& line) {
  auto& [origin, origin_ply, moves, state, resigned] = line;
  wire(origin, origin_ply, moves, state, resigned);
}

}  // namespace mctsnet
