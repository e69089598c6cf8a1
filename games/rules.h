// How a game is written: a small value type of rules, which `make_game` turns into a Game.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstring>
#include <memory>
#include <type_traits>
#include <utility>

#include "games/game.h"
#include "games/notation.h"
#include "games/solver.h"

namespace mctsnet {

/// What rules must offer; game.h says what each call means. `encode` is handed zeroed planes.
/// Optional:
/// - `chance_probability(position, outcome)`;
/// - `transform(position, symmetry)` with `transform_action(action, symmetry)`;
/// - for a puzzle, `level(seed)` with `is_solved(position)`, and `is_out_of_steps(position)` if it
///   can also be lost in another way;
/// - `random_action(position, rng)`, a uniform draw that is quicker than listing the moves;
/// - `rollout(position, rng)`, where random play's returns can be drawn without playing it;
/// - `solver(limits)`, which a game needs if a position can recur;
/// - `picture(position)`, `notation()` and `gtp_rules()`.
template <class R>
concept Rules =
    // Without padding, equal positions have equal bytes, in memory and on disk.
    std::has_unique_object_representations_v<typename R::Position> &&
    requires(const R rules, R::Position position, ActionList actions, Action action,
             std::span<float> planes) {
      { rules.spec() } -> std::same_as<GameSpec>;
      { rules.start() } -> std::same_as<typename R::Position>;
      { rules.is_over(position) } -> std::same_as<bool>;
      { rules.mover(position) } -> std::same_as<int>;
      rules.list_actions(position, actions);
      { rules.play(position, action) } -> std::same_as<PlayerValues>;
      rules.encode(position, planes);
      { rules.key(position) } -> std::same_as<std::uint64_t>;
      { rules.action_text(position, action) } -> std::same_as<std::string>;
      { rules.draw(position) } -> std::same_as<std::string>;
    };

template <class Position>
Position position_of(StateView state) {
  check(state.size() == sizeof(Position), "a state belongs to this game");
  Position position;
  std::memcpy(&position, state.data(), sizeof position);
  return position;
}

template <class Position>
State state_of(const Position& position) {
  State state(sizeof position);
  std::memcpy(state.data(), &position, sizeof position);
  return state;
}

namespace detail {

template <Rules R>
class RulesGame final : public Game {
 public:
  explicit RulesGame(R rules) : rules_(std::move(rules)), spec_(rules_.spec()) {
    check(spec_.players <= kMaxPlayers && spec_.actions <= kMaxActions, "the game fits the limits");
    if constexpr (requires { &R::notation; }) notation_ = rules_.notation();
  }

  const GameSpec& spec() const override { return spec_; }

  State start() const override { return state_of(rules_.start()); }

  State level(std::uint64_t seed) const override {
    if constexpr (kIsPuzzle) return state_of(rules_.level(seed));
    return start();
  }

  bool is_solved(StateView state) const override {
    if constexpr (kIsPuzzle) return rules_.is_solved(load(state));
    return false;
  }

  bool is_out_of_steps(StateView state) const override {
    if constexpr (requires { &R::is_out_of_steps; }) return rules_.is_out_of_steps(load(state));
    return Game::is_out_of_steps(state);
  }

  bool is_over(StateView state) const override { return rules_.is_over(load(state)); }
  int mover(StateView state) const override { return rules_.mover(load(state)); }

  ActionList legal_actions(StateView state) const override {
    const Position position = load(state);
    ActionList actions;
    if (!rules_.is_over(position)) rules_.list_actions(position, actions);
    return actions;
  }

  double chance_probability(StateView state, Action outcome) const override {
    if constexpr (kHasChance) return rules_.chance_probability(load(state), outcome);
    throw std::logic_error(spec_.name + " has no chance moves");
  }

  PlayerValues play(StateRef state, Action action) const override {
    Position position = load(state);
    const PlayerValues rewards = rules_.play(position, action);
    store(position, state);
    return rewards;
  }

  PlayerValues rollout(StateView state, Rng& rng) const override {
    if constexpr (requires { &R::rollout; }) return rules_.rollout(load(state), rng);
    PlayerValues returns{};
    float weight = 1;
    for (Position position = load(state); !rules_.is_over(position); weight *= spec_.discount) {
      returns += weight * rules_.play(position, draw_action(position, rng));
    }
    return returns;
  }

  void encode(const States& states, std::span<float> planes) const override {
    const std::size_t size = spec_.encoded_size();
    check(planes.size() >= size * states.size(), "the planes have room for every state");
    std::ranges::fill(planes, 0.0F);
    for (int index = 0; index < states.size(); ++index) {
      rules_.encode(load(states[index]), planes.subspan(index * size, size));
    }
  }

  std::uint64_t key(StateView state) const override { return rules_.key(load(state)); }

  void transform(StateRef state, int symmetry) const override {
    if constexpr (kHasSymmetries) store(rules_.transform(load(state), symmetry), state);
  }

  Action transform_action(Action action, int symmetry) const override {
    if constexpr (kHasSymmetries) return rules_.transform_action(action, symmetry);
    return action;
  }

  std::string action_text(StateView state, Action action) const override {
    return rules_.action_text(load(state), action);
  }

  std::string draw(StateView state) const override { return rules_.draw(load(state)); }

  std::optional<Picture> picture(StateView state) const override {
    if constexpr (requires { &R::picture; }) return rules_.picture(load(state));
    return {};
  }

  std::unique_ptr<Solver> own_solver(const SolverLimits& limits) const override {
    if constexpr (kHasSolver) return rules_.solver(limits);
    return nullptr;
  }

  const Notation* notation() const override { return notation_.get(); }

  std::optional<GtpRules> gtp_rules() const override {
    if constexpr (requires { &R::gtp_rules; }) return rules_.gtp_rules();
    return {};
  }

 private:
  using Position = R::Position;

  static constexpr bool kHasChance = requires { &R::chance_probability; };
  static constexpr bool kHasSymmetries = requires { &R::transform; };
  static constexpr bool kIsPuzzle = requires { &R::level; };
  static constexpr bool kHasSolver = requires { &R::solver; };

  static Position load(StateView state) { return position_of<Position>(state); }
  static void store(const Position& position, StateRef state) {
    std::memcpy(state.data(), &position, sizeof position);
  }

  Action draw_action(const Position& position, Rng& rng) const {
    if constexpr (requires { &R::random_action; }) return rules_.random_action(position, rng);
    ActionList actions;
    rules_.list_actions(position, actions);
    if constexpr (kHasChance) {
      if (rules_.mover(position) == kChance) {
        double remaining = rng.uniform();
        for (const Action outcome : actions) {
          remaining -= rules_.chance_probability(position, outcome);
          if (remaining < 0) return outcome;
        }
        return actions[actions.size() - 1];  // The probabilities summed to a rounding short of 1.
      }
    }
    return actions[rng.below(actions.size())];
  }

  R rules_;
  GameSpec spec_;
  std::unique_ptr<const Notation> notation_;
};

}  // namespace detail

template <Rules R>
GamePtr make_game(R rules) {
  return std::make_shared<const detail::RulesGame<R>>(std::move(rules));
}

}  // namespace mctsnet
