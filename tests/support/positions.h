// Games and positions for tests.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "games/agent.h"
#include "games/connect4/rules.h"
#include "games/enumeration.h"
#include "games/move_text.h"
#include "games/rules.h"
#include "games/tictactoe/rules.h"

namespace mctsnet {

inline GamePtr tictactoe_game() { return make_game(TicTacToe()); }

inline GamePtr connect4_game(int width = 7, int height = 6) {
  return make_game(ConnectFour(width, height));
}

inline State state_after(const Game& game, std::string_view moves) {
  return parse_line(game, moves).state;
}

inline std::vector<Action> legal_list(const Game& game, StateView state) {
  const ActionList actions = game.legal_actions(state);
  return {actions.begin(), actions.end()};
}

/// Every position that can be reached, finished ones too, breadth first.
inline States all_positions(const Game& game) {
  States positions;
  for (const Line& line : enumerate_positions(game)) positions.push_back(line.state);
  return positions;
}

/// Every position in which a player is to move.
inline States all_turns(const Game& game) {
  const States positions = all_positions(game);
  States turns;
  for (int index = 0; index < positions.size(); ++index) {
    const StateView state = positions[index];
    if (!game.is_over(state) && game.mover(state) != kChance) turns.push_back(state);
  }
  return turns;
}

/// `state` in `count` different games, with the seeds from `first_seed` upwards.
inline Turns turns_at(StateView state, int count = 1, std::uint64_t first_seed = 0) {
  Turns turns;
  for (int game = 0; game < count; ++game) turns.add(state, first_seed + game, game);
  return turns;
}

}  // namespace mctsnet
