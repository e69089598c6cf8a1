#include "games/world_model.h"

#include <algorithm>
#include <cstring>
#include <mutex>
#include <optional>
#include <shared_mutex>
#include <unordered_map>
#include <utility>

#include "games/solver.h"
#include "games/state_bytes.h"

namespace mctsnet {
namespace {

/// A state is the plies imagined so far, then a scene: the mover, the legal moves and the planes.
class ImaginedGame final : public Game {
 public:
  ImaginedGame(GamePtr real, WorldModelPtr model)
      : real_(std::move(real)), model_(std::move(model)), spec_(real_->spec()) {
    spec_.symmetries = 1;  // Nothing obliges a model to respect them.
  }

  State perceive(StateView real) const { return state_of(scene_of(*real_, real)); }

  const GameSpec& spec() const override { return spec_; }
  State start() const override { return perceive(real_->start()); }
  State level(std::uint64_t seed) const override { return perceive(real_->level(seed)); }

  bool is_over(StateView state) const override { return legal_actions(state).empty(); }
  bool is_solved(StateView /*state*/) const override { return false; }
  int mover(StateView state) const override { return static_cast<int>(state[kMoverAt]); }

  ActionList legal_actions(StateView state) const override {
    ActionList actions;
    if (plies_of(state) >= spec_.max_plies) return actions;
    for (Action action = 0; action < spec_.actions; ++action) {
      if (state[kLegalAt + action] != std::byte{0}) actions.push_back(action);
    }
    return actions;
  }

  double chance_probability(StateView /*state*/, Action /*outcome*/) const override {
    throw std::logic_error("a world model has no chance moves");
  }

  PlayerValues play(StateRef state, Action action) const override {
    if (const std::optional<PlayerValues> rewards = recall(state, action)) return *rewards;
    States one;
    one.push_back(state);
    const PlayerValues rewards = play_all(one, std::array{action}).front();
    std::ranges::copy(one[0], state.begin());
    return rewards;
  }

  std::vector<PlayerValues> play_all(States& states,
                                     std::span<const Action> actions) const override {
    std::vector<PlayerValues> rewards(states.size());
    std::vector<int> unknown;
    std::vector<Scene> scenes;
    std::vector<Action> their_actions;
    for (int index = 0; index < states.size(); ++index) {
      if (const std::optional<PlayerValues> known = recall(states[index], actions[index])) {
        rewards[index] = *known;
        continue;
      }
      unknown.push_back(index);
      scenes.push_back(scene_in(states[index]));
      their_actions.push_back(actions[index]);
    }
    if (unknown.empty()) return rewards;

    const std::vector<Transition> predicted = model_->predict(scenes, their_actions);
    const std::unique_lock lock(mutex_);
    if (steps_.size() * states[0].size() > kMaxRememberedBytes) steps_.clear();
    for (std::size_t row = 0; row < unknown.size(); ++row) {
      const StateRef state = states[unknown[row]];
      const Step& step = steps_[step_key(state, their_actions[row])] = {
          state_of(predicted[row].next), predicted[row].rewards};
      rewards[unknown[row]] = take(step, state);
    }
    return rewards;
  }

  PlayerValues rollout(StateView from, Rng& rng) const override {
    PlayerValues returns{};
    float weight = 1;
    for (State state = copy_of(from); !is_over(state); weight *= spec_.discount) {
      returns += weight * play(state, random_action(*this, state, rng));
    }
    return returns;
  }

  void encode(const States& states, std::span<float> planes) const override {
    auto out = planes.begin();
    for (int index = 0; index < states.size(); ++index) {
      for (const std::byte cell : planes_of(states[index])) *out++ = static_cast<int>(cell);
    }
  }

  std::uint64_t key(StateView state) const override {
    return hash_bytes(bytes_of(state.subspan(kMoverAt)));
  }
  void transform(StateRef /*state*/, int /*symmetry*/) const override {}
  Action transform_action(Action action, int /*symmetry*/) const override { return action; }

  std::string action_text(StateView /*state*/, Action action) const override {
    return real_->action_text(real_->start(), action);
  }

  std::string draw(StateView state) const override {
    std::string text;
    for (int cell = 0; cell < spec_.encoded_size(); ++cell) {
      text += planes_of(state)[cell] == std::byte{0} ? '.' : '1';
      if ((cell + 1) % spec_.width == 0) text += '\n';
    }
    return text;
  }

  std::unique_ptr<Solver> own_solver(const SolverLimits& /*limits*/) const override {
    return nullptr;
  }
  const Notation* notation() const override { return nullptr; }

 private:
  static constexpr std::size_t kMoverAt = sizeof(int);
  static constexpr std::size_t kLegalAt = kMoverAt + 1;
  static constexpr std::size_t kMaxRememberedBytes = std::size_t{64} << 20;

  struct Step {
    State next;
    PlayerValues rewards{};
  };

  static int plies_of(StateView state) {
    int plies = 0;
    std::memcpy(&plies, state.data(), sizeof plies);
    return plies;
  }
  StateView planes_of(StateView state) const { return state.subspan(kLegalAt + spec_.actions); }

  static State state_of(const Scene& scene) {
    State state(kLegalAt);
    state[kMoverAt] = static_cast<std::byte>(scene.mover);
    for (const std::uint8_t flag : scene.legal) state.push_back(std::byte{flag});
    for (const std::uint8_t cell : scene.planes) state.push_back(std::byte{cell});
    return state;
  }

  Scene scene_in(StateView state) const {
    const auto* legal = reinterpret_cast<const std::uint8_t*>(&state[kLegalAt]);
    const std::uint8_t* planes = legal + spec_.actions;
    return {.planes = {planes, planes + spec_.encoded_size()},
            .legal = {legal, planes},
            .mover = mover(state)};
  }

  std::uint64_t step_key(StateView state, Action action) const {
    return mix_bits(key(state)) + action;
  }

  static PlayerValues take(const Step& step, StateRef state) {
    const int plies = plies_of(state) + 1;
    std::ranges::copy(step.next, state.begin());
    std::memcpy(state.data(), &plies, sizeof plies);
    return step.rewards;
  }

  /// Plays the move if the model has been asked about it before.
  std::optional<PlayerValues> recall(StateRef state, Action action) const {
    const std::shared_lock lock(mutex_);
    const auto known = steps_.find(step_key(state, action));
    return known == steps_.end() ? std::nullopt : std::optional(take(known->second, state));
  }

  GamePtr real_;
  WorldModelPtr model_;
  GameSpec spec_;
  mutable std::shared_mutex mutex_;
  mutable std::unordered_map<std::uint64_t, Step> steps_;
};

}  // namespace

bool Scene::is_over() const { return std::ranges::count(legal, 1) == 0; }

Scene scene_of(const Game& game, StateView state) {
  const GameSpec& spec = game.spec();
  Scene scene{.legal = std::vector<std::uint8_t>(spec.actions),
              .mover = game.is_over(state) ? 0 : game.mover(state)};
  States one;
  one.push_back(state);
  std::vector<float> planes(spec.encoded_size());
  game.encode(one, planes);
  if (scene.mover == kChance ||
      std::ranges::any_of(planes, [](float cell) { return cell != 0 && cell != 1; })) {
    throw InputError("a world model predicts one board of 0s and 1s, so it cannot learn {}",
                     spec.identity());
  }
  scene.planes.assign(planes.begin(), planes.end());
  for (const Action action : game.legal_actions(state)) scene.legal[action] = 1;
  return scene;
}

void check_predictable(const Game& game) {
  Rng rng(0);
  for (int round = 0; round < 4; ++round) {
    for (State state = game.level(rng()); !scene_of(game, state).is_over();) {
      game.play(state, random_action(game, state, rng));
    }
  }
}

Transition transition_of(const Game& game, StateView state, Action action) {
  State next = copy_of(state);
  const PlayerValues rewards = game.play(next, action);
  return {.next = scene_of(game, next), .rewards = rewards};
}

PlanningModel imagine(const GamePtr& real, WorldModelPtr model) {
  const auto game = std::make_shared<const ImaginedGame>(real, std::move(model));
  return {.game = game, .perceive = [game](StateView state) { return game->perceive(state); }};
}

}  // namespace mctsnet
