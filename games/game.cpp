#include "games/game.h"

#include <algorithm>
#include <cstring>

namespace mctsnet {

std::string GameSpec::identity() const {
  return fmt::format("{}{}{} v{}", name, variant.empty() ? "" : " ", variant, version);
}

std::vector<PlayerValues> Game::play_all(States& states, std::span<const Action> actions) const {
  std::vector<PlayerValues> rewards(states.size());
  for (int index = 0; index < states.size(); ++index) {
    rewards[index] = play(states[index], actions[index]);
  }
  return rewards;
}

void encode_for_network(const Game& game, const States& states, bool with_hints,
                        std::span<float> planes) {
  game.encode(states, planes);
  if (!with_hints) return;
  const GameSpec& spec = game.spec();
  const std::size_t plain = spec.encoded_size();
  const std::size_t hinted = plain / spec.planes * (spec.planes + spec.hints.planes);
  // From the last, so that none is written over before it has moved.
  for (std::size_t index = states.size(); index-- > 0;) {
    const std::span<float> own = planes.subspan(index * hinted, hinted);
    std::memmove(own.data(), &planes[index * plain], plain * sizeof(float));
    std::ranges::fill(own.subspan(plain), 0.0F);
    spec.hints.write(own);
  }
}

std::uint64_t canonical_key(const Game& game, StateView state) {
  std::uint64_t least = game.key(state);
  for (int symmetry = 1; symmetry < game.spec().symmetries; ++symmetry) {
    State image = copy_of(state);
    game.transform(image, symmetry);
    least = std::min(least, game.key(image));
  }
  return least;
}

std::vector<double> chance_distribution(const Game& game, StateView state) {
  std::vector<double> probabilities;
  for (const Action outcome : game.legal_actions(state)) {
    probabilities.push_back(game.chance_probability(state, outcome));
  }
  return probabilities;
}

Action random_action(const Game& game, StateView state, Rng& rng) {
  const ActionList actions = game.legal_actions(state);
  check(!actions.empty(), "the game is not over");
  return actions[game.mover(state) == kChance ? rng.sample(chance_distribution(game, state))
                                              : rng.below(actions.size())];
}

std::string board_text(const Game& game, StateView state, Colours colours) {
  const std::optional<Picture> picture = game.picture(state);
  return picture ? board_text(*picture, colours) : game.draw(state);
}

State after(const Game& game, StateView state, Action action) {
  State next = copy_of(state);
  game.play(next, action);
  return next;
}

}  // namespace mctsnet
