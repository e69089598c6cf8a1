#include "games/tablebase.h"

#include <optional>
#include <utility>

#include "core/interrupt.h"

namespace mctsnet {

Tablebase::Tablebase(GamePtr game, std::int64_t max_positions) : game_(std::move(game)) {
  fill(game_->start(), 0, max_positions);
}

PlayerValues Tablebase::fill(StateView state, int ply, std::int64_t max_positions) {
  const std::uint64_t key = game_->key(state);
  if (const auto known = values_.find(key); known != values_.end()) return known->second;
  check(ply <= game_->spec().max_plies, "a game ends within its max_plies");
  stop_if_interrupted();

  std::optional<PlayerValues> values;
  for (const Action action : game_->legal_actions(state)) {
    State next = copy_of(state);
    PlayerValues outcome = game_->play(next, action);
    outcome += fill(next, ply + 1, max_positions);
    if (const int mover = game_->mover(state); mover == kChance) {
      const auto probability = static_cast<float>(game_->chance_probability(state, action));
      values = values.value_or(PlayerValues{}) + probability * outcome;
    } else if (!values || outcome[mover] > (*values)[mover]) {
      values = outcome;
    }
  }
  if (positions() >= max_positions) {
    throw InputError("{} has more than {} positions, too many for a tablebase",
                     game_->spec().identity(), max_positions);
  }
  return values_[key] = values.value_or(PlayerValues{});
}

const PlayerValues& Tablebase::values(StateView state) const {
  const auto known = values_.find(game_->key(state));
  check(known != values_.end(), "a position can be reached from the start");
  return known->second;
}

Solution Tablebase::solve(StateView state) const {
  Solution solution{.values = values(state)};
  if (game_->is_over(state) || game_->mover(state) == kChance) return solution;
  for (const Action action : game_->legal_actions(state)) {
    State next = copy_of(state);
    PlayerValues outcome = game_->play(next, action);
    outcome += values(next);
    solution.moves.push_back({action, outcome[game_->mover(state)]});
  }
  return solution;
}

}  // namespace mctsnet
