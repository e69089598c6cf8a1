#include "games/perft.h"

#include <algorithm>
#include <span>

#include "core/interrupt.h"

namespace mctsnet {
namespace {

/// `line` holds the state at `ply`, and is scratch space beyond it.
void count_below(const Game& game, States& line, int ply, std::span<std::int64_t> counts) {
  const ActionList actions = game.legal_actions(line[ply]);
  counts[ply + 1] += actions.size();
  if (ply + 2 == std::ssize(counts)) return;
  stop_if_interrupted();
  for (const Action action : actions) {
    std::ranges::copy(line[ply], line[ply + 1].begin());
    game.play(line[ply + 1], action);
    count_below(game, line, ply + 1, counts);
  }
}

}  // namespace

std::vector<std::int64_t> perft(const Game& game, StateView state, int depth) {
  check(depth >= 0, "the depth is not negative");
  std::vector<std::int64_t> counts(depth + 1);
  counts[0] = 1;
  States line;
  for (int ply = 0; ply < depth; ++ply) line.push_back(state);
  if (depth > 0) count_below(game, line, 0, counts);
  return counts;
}

}  // namespace mctsnet
