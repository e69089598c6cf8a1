// How a side shares its network calls out over a game: by the moves that it has yet to make, and by
// how much the present one is in doubt.
#pragma once

#include <map>
#include <utility>

#include "games/agent.h"

namespace mctsnet {

/// About 1 for a search's usual answer, and near 0 if more search would hardly change the result.
double doubt_of(const Decision& decision, const GameSpec& spec);

class GameClocks {
 public:
  /// A game, and a seat in it.
  using Side = std::pair<int, int>;

  GameClocks(const GameSpec& spec, const Clock& clock)
      : most_moves_(spec.max_plies / static_cast<double>(spec.players)), clock_(clock) {}

  /// If the `ply` is known, moves that have been taken back are refunded.
  void begin_move(Side side, std::optional<int> ply);
  /// The calls that this move may take in all, which are never more than are left.
  int allowance(Side side, double doubt) const;
  void end_move(Side side, int calls) { moves_.at(side).back().calls_so_far += calls; }

 private:
  struct Move {
    std::optional<int> ply;
    std::int64_t calls_so_far = 0;
  };

  double most_moves_;
  Clock clock_;
  std::map<Side, std::vector<Move>> moves_;
};

}  // namespace mctsnet
