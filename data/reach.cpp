#include "data/reach.h"

#include <algorithm>

#include "games/tablebase.h"

namespace mctsnet::detail {
namespace {

/// By ply.
std::vector<State> states_of_random_game(const Game& game, Rng& rng) {
  std::vector<State> states(1, game.start());
  while (!game.is_over(states.back()))
    states.push_back(after(game, states.back(), random_action(game, states.back(), rng)));
  return states;
}

/// From here on, a few random games are each solved in a moment.
int first_quick_ply(const GamePtr& game, Rng& rng) {
  constexpr int kGames = 8;
  int first = 0;
  for (int played = 0; played < kGames; ++played) {
    const std::vector<State> states = states_of_random_game(*game, rng);
    Tablebase small(game, {.megabytes = 8});
    for (int ply = static_cast<int>(states.size()) - 1; ply >= first; --ply) {
      try {
        small.solve(states[ply]);
      } catch (const TooLarge&) {
        first = ply + 1;
      }
    }
  }
  return first;
}

}  // namespace

void check_within_reach(const GamePtr& game, const DataSettings& settings, int ply) {
  if (!game->spec().has_solver || game->own_solver(settings.solver_limits)) return;
  Rng rng(0);
  const std::vector<State> states = states_of_random_game(*game, rng);
  if (ply >= std::ssize(states)) return;
  try {
    solvers_for(game, settings.solver_limits)()->solve(states[ply]);
  } catch (const TooLarge& limit) {
    const int first = std::max(ply + 1, first_quick_ply(game, rng));
    throw InputError(
        "{0} is too large to solve from ply {1} ({2}). Set data.exact_from_ply={3} "
        "data.first_ply={3} data.last_ply={4}, or those landmarks in its spec, or raise "
        "solver.megabytes",
        game->spec().identity(), ply, limit.what(), first,
        std::clamp(settings.last_exam_ply, std::min(first + (first / 2), game->spec().max_plies),
                   game->spec().max_plies));
  } catch (const Unsolved&) {
    return;  // Out of the time that the user allows, which later positions may not be.
  }
}

}  // namespace mctsnet::detail
