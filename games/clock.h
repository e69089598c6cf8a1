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

  int calls_left(Side side) const { return std::max(clock_.calls - account(side).calls, 0); }
  /// The calls that this move may take in all, which are never more than are left.
  int allowance(Side side, double doubt) const;
  void charge_move(Side side, int calls);

 private:
  struct Account {
    int calls = 0;
    int moves = 0;
  };

  Account account(Side side) const {
    return accounts_.contains(side) ? accounts_.at(side) : Account();
  }

  double most_moves_;
  Clock clock_;
  std::map<Side, Account> accounts_;
};

}  // namespace mctsnet
