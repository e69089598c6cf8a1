#include "games/tablebase.h"

#include <algorithm>
#include <utility>

namespace mctsnet {
namespace {

/// A node of the hash map, its allocation and its bucket.
constexpr std::size_t kBytesPerPosition = 64;

}  // namespace

Tablebase::Tablebase(GamePtr game, const SolverLimits& limits)
    : game_(std::move(game)), budget_(limits) {}

Solution Tablebase::solve(StateView state) {
  budget_.start();
  // Earlier questions leave every new one at least half of the memory.
  if (2 * kBytesPerPosition * values_.size() > budget_.limits().bytes()) values_.clear();
  Solution solution = expand(state, 0);
  values_[game_->key(state)] = solution.values;
  return solution;
}

PlayerValues Tablebase::values(StateView state, int depth) {
  const std::uint64_t key = game_->key(state);
  if (const auto known = values_.find(key); known != values_.end()) return known->second;
  const PlayerValues found = expand(state, depth).values;
  budget_.require_bytes(kBytesPerPosition * values_.size());
  return values_[key] = found;
}

Solution Tablebase::expand(StateView state, int depth) {
  check(depth <= game_->spec().max_plies, "a game ends within its max_plies");
  budget_.tick();
  Solution solution;
  if (game_->is_over(state)) return solution;

  const int mover = game_->mover(state);
  std::vector<PlayerValues> outcomes;
  for (const Action action : game_->legal_actions(state)) {
    State next = copy_of(state);
    PlayerValues outcome = game_->play(next, action);
    outcome += game_->spec().discount * values(next, depth + 1);
    if (mover == kChance) {
      solution.values += static_cast<float>(game_->chance_probability(state, action)) * outcome;
    } else {
      solution.moves.push_back({action, outcome[mover]});
      outcomes.push_back(outcome);
    }
  }
  if (mover == kChance) return solution;

  const std::vector<Action> best = solution.best_moves();
  for (std::size_t move = 0; move < outcomes.size(); ++move) {
    if (std::ranges::binary_search(best, solution.moves[move].action)) {
      solution.values += outcomes[move];
    }
  }
  for (float& value : solution.values) value /= static_cast<float>(best.size());
  return solution;
}

}  // namespace mctsnet
