// The exact value of every reachable position of a small game without cycles, by backward
// induction. Each player maximises their own return; among equal moves the first is assumed,
// which matters only with three players or more.
#pragma once

#include <cstdint>
#include <unordered_map>

#include "games/game.h"
#include "games/solver.h"

namespace mctsnet {

class Tablebase {
 public:
  /// About 50 bytes each.
  static constexpr std::int64_t kMaxPositions = 20'000'000;

  /// Throws InputError if the game has more than `max_positions`.
  explicit Tablebase(GamePtr game, std::int64_t max_positions = kMaxPositions);

  /// Finished games included.
  std::int64_t positions() const { return std::ssize(values_); }

  const PlayerValues& values(StateView state) const;
  Solution solve(StateView state) const;

 private:
  PlayerValues fill(StateView state, int ply, std::int64_t max_positions);

  GamePtr game_;
  std::unordered_map<std::uint64_t, PlayerValues> values_;
};

}  // namespace mctsnet
