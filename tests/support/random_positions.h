// Positions from random games, and what solvers are checked against on them.
#pragma once

#include <cstddef>

#include "games/solver.h"
#include "tests/support/catch.h"

namespace mctsnet {

/// The position after `plies` random moves, in the first game that lasts longer.
inline State random_position(const Game& game, int plies, Rng& rng) {
  for (;;) {
    State state = game.start();
    for (int ply = 0; ply < plies && !game.is_over(state); ++ply) {
      game.play(state, random_action(game, state, rng));
    }
    if (!game.is_over(state)) return state;
  }
}

inline void require_same_solution(const Solution& found, const Solution& expected) {
  REQUIRE(found.values == expected.values);
  REQUIRE(found.moves.size() == expected.moves.size());
  for (std::size_t move = 0; move < found.moves.size(); ++move) {
    REQUIRE(found.moves[move].action == expected.moves[move].action);
    REQUIRE(found.moves[move].value_for_mover == expected.moves[move].value_for_mover);
  }
}

}  // namespace mctsnet
