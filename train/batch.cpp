#include "train/batch.h"

#include <algorithm>
#include <utility>

namespace mctsnet {

std::vector<Pick> draw_picks(const Examples& examples, int count, Rng& rng, bool symmetries) {
  std::vector<Pick> picks(count);
  for (Pick& pick : picks) {
    pick = {.example = rng.below(examples.size()),
            .symmetry = symmetries ? rng.below(examples.game().spec().symmetries) : 0};
  }
  return picks;
}

std::vector<Pick> draw_exact_picks(const Examples& examples, int count, Rng& rng, bool symmetries) {
  std::vector<Pick> picks = draw_picks(examples, count, rng, symmetries);
  if (examples.exact_count() == 0) return picks;
  for (Pick& pick : picks) {
    while (!examples.is_exact(pick.example)) pick.example = rng.below(examples.size());
  }
  return picks;
}

std::vector<Pick> draw_furthest_picks(const Examples& examples, int count, int candidates, Rng& rng,
                                      bool symmetries) {
  const auto nearness = [&](const Pick& pick) {
    const Label label = examples.label(pick.example);
    return std::pair(!allows_error(examples.game(), examples.state(pick.example), label),
                     label.values[0]);
  };
  std::vector<Pick> picks(count);
  for (Pick& pick : picks)
    pick = std::ranges::min(draw_exact_picks(examples, candidates, rng, symmetries), {}, nearness);
  return picks;
}

Batch make_batch(const Examples& examples, std::span<const Pick> picks,
                 const torch::TensorOptions& options) {
  const Game& game = examples.game();
  const int actions = game.spec().actions;
  const std::int64_t count = std::ssize(picks);
  States positions;
  std::vector<float> policies(count * actions);
  std::vector<float> move_values(count * actions);
  std::vector<float> values;
  std::vector<float> exact;
  std::vector<float> weights;
  for (const Pick& pick : picks) {
    const int row = positions.size();
    positions.push_back(examples.state(pick.example));
    const Label label = examples.label(pick.example);
    game.transform(positions[row], pick.symmetry);
    for (Action action = 0; action < actions; ++action) {
      const int slot = (row * actions) + game.transform_action(action, pick.symmetry);
      policies[slot] = label.policy[action];
      move_values[slot] = label.move_values[action];
    }
    append_from_viewpoint(label.values, game.mover(positions[row]), game.spec().players, values);
    exact.push_back(label.exact ? 1 : 0);
    weights.push_back(pick.weight);
  }
  return {.positions = std::move(positions),
          .targets = {.policy = float_tensor(policies, {count, actions}, options),
                      .exact = float_tensor(exact, {count}, options) > 0,
                      .values = float_tensor(values, {count, game.spec().players}, options),
                      .move_values = float_tensor(move_values, {count, actions}, options),
                      .weight = float_tensor(weights, {count}, options)}};
}

Answers tower_answers(Tower& tower, const Game& game, const States& positions) {
  return Answers::from(tower.forward(game, positions), game.spec());
}

}  // namespace mctsnet
