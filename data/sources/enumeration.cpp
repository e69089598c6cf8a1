#include "games/enumeration.h"

#include <algorithm>
#include <cmath>

#include <spdlog/spdlog.h>

#include "data/sources.h"

namespace mctsnet::detail {

Examples from_enumeration(const SplitOrder& order) {
  const Game& game = *order.game;
  const DataSettings& settings = order.settings;
  if (order.split == Split::kTrain && game.spec().is_puzzle) {
    spdlog::warn("data=exhaustive covers a puzzle's first level alone; data=random_play has many");
  }
  const std::vector<Line> positions = enumerate_positions(game);

  struct Item {
    std::uint64_t lot = 0;
    const Line* line = nullptr;
    Action action = 0;
  };
  std::vector<Item> items;
  Rng rng(derive_seed(settings.seed, "share"));
  for (const Line& line : positions) {
    if (game.is_over(line.state) || game.mover(line.state) == kChance) continue;
    for (const Action action : game.legal_actions(line.state)) {
      items.push_back({rng(), &line, action});
      if (!settings.transitions) break;
    }
  }
  // The lots do not depend on the share, so a smaller share is a part of a larger one.
  std::ranges::sort(items, {}, &Item::lot);
  const auto cut = items.begin() + std::llround(*settings.exhaustive_share * items.size());

  std::vector<Line> lines;
  std::vector<Label> labels;
  for (const Item& item :
       order.split == Split::kTest ? std::span(cut, items.end()) : std::span(items.begin(), cut)) {
    lines.push_back(*item.line);
    if (!settings.transitions) continue;
    State state = item.line->state;
    labels.push_back(label_of(item.action, game.play(state, item.action), game.spec()));
  }
  if (!settings.transitions) {
    // One solver for all, since each position's answer is a part of those before it.
    const std::unique_ptr<Solver> solver = solvers_for(order.game, settings.solver_limits)();
    for (const Line& line : lines)
      labels.push_back(label_of(solver->solve(line.state), game.spec()));
  }
  Examples examples(order.game);
  examples.add(lines, labels);
  return examples;
}

}  // namespace mctsnet::detail
