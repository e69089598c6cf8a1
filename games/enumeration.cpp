#include "games/enumeration.h"

#include <unordered_set>
#include <utility>

#include "core/interrupt.h"

namespace mctsnet {

std::vector<Line> enumerate_positions(const Game& game) {
  // Counted before any line is built, so that a game that is too large costs little.
  struct Step {
    int parent = 0;
    Action action = 0;
  };
  std::vector<Step> steps;
  std::unordered_set<std::uint64_t> seen{game.key(game.start())};
  const auto state_at = [&](const auto& self, int index) -> State {
    if (index == 0) return game.start();
    State state = self(self, steps[index - 1].parent);
    game.play(state, steps[index - 1].action);
    return state;
  };
  for (int index = 0; index <= std::ssize(steps); ++index) {
    stop_if_interrupted();
    const State state = state_at(state_at, index);
    for (const Action action : game.legal_actions(state)) {
      if (seen.insert(game.key(after(game, state, action))).second)
        steps.push_back({index, action});
    }
    if (seen.size() > kMaxEnumeratedPositions) {
      throw InputError("{} has more than {} positions, which is too many to enumerate",
                       game.spec().identity(), kMaxEnumeratedPositions);
    }
  }

  std::vector<Line> lines{{.state = game.start()}};
  lines.reserve(seen.size());
  for (const Step& step : steps) {
    Line line = lines[step.parent];
    line.play(game, step.action);
    lines.push_back(std::move(line));
  }
  return lines;
}

}  // namespace mctsnet
