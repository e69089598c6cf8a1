// Tiny games whose values can be worked out by hand. Each isolates one fault of a search, and a
// search with that fault gets its first move wrong.
//
//   game               best first move   values at the start
//   extra turn         2                 1, -1
//   mid-game reward    1                 0.25, -0.25
//   chance             1                 0.3125, -0.3125
//   three players      0                 0.75, 0.5, 1
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "games/rules.h"

namespace mctsnet {

/// A game written out as a list of steps, starting at step 0. A step is encoded one-hot, as
/// [steps, 1, 1].
class ScriptedRules {
 public:
  static constexpr int kEnd = -1;

  struct Move {
    Action action = 0;
    /// A later step, or kEnd.
    int to = kEnd;
    PlayerValues rewards{};
    double probability = 0;
  };

  struct Step {
    int mover = 0;
    /// Ascending by action.
    std::vector<Move> moves;
  };

  struct Position {
    std::int32_t step = 0;
  };

  /// The encoding's shape and `max_plies` are filled in.
  ScriptedRules(GameSpec spec, std::vector<Step> steps)
      : spec_(std::move(spec)), steps_(std::move(steps)) {
    spec_.planes = static_cast<int>(steps_.size());
    spec_.height = 1;
    spec_.width = 1;
    spec_.max_plies = plies_from(0);
  }

  GameSpec spec() const { return spec_; }
  static Position start() { return {}; }
  static bool is_over(Position position) { return position.step == kEnd; }
  int mover(Position position) const { return is_over(position) ? 0 : steps_[position.step].mover; }

  void list_actions(Position position, ActionList& actions) const {
    for (const Move& move : steps_[position.step].moves) actions.push_back(move.action);
  }

  double chance_probability(Position position, Action outcome) const {
    return find(position, outcome).probability;
  }

  PlayerValues play(Position& position, Action action) const {
    const Move& move = find(position, action);
    position.step = move.to;
    return move.rewards;
  }

  static void encode(Position position, std::span<float> planes) {
    if (!is_over(position)) planes[position.step] = 1;
  }

  static std::uint64_t key(Position position) { return position.step - kEnd; }
  static std::string action_text(Position /*position*/, Action action) {
    return std::to_string(action);
  }
  static std::string draw(Position position) {
    return is_over(position) ? "over\n" : fmt::format("step {}\n", position.step);
  }

 private:
  const Move& find(Position position, Action action) const {
    const std::vector<Move>& moves = steps_.at(position.step).moves;
    const auto move = std::ranges::find(moves, action, &Move::action);
    check(move != moves.end(), "the move is legal");
    return *move;
  }

  int plies_from(int step) const {
    if (step == kEnd) return 0;
    int plies = 0;
    for (const Move& move : steps_[step].moves) plies = std::max(plies, 1 + plies_from(move.to));
    return plies;
  }

  GameSpec spec_;
  std::vector<Step> steps_;
};

/// Move 2 earns a second move, which wins; move 0 draws. A search that flips the sign every ply
/// takes that win for the opponent's. Move 1 is illegal at the start, so an action is not the
/// index of its edge.
inline GamePtr extra_turn_game() {
  constexpr int kEnd = ScriptedRules::kEnd;
  return make_game(ScriptedRules(
      {.name = "extra_turn", .actions = 3, .win_draw_loss = true},
      {{.mover = 0, .moves = {{0, 1}, {2, 2}}},
       {.mover = 1, .moves = {{0, kEnd, zero_sum(0, 1)}, {1, kEnd}}},
       {.mover = 0, .moves = {{1, kEnd, zero_sum(0, 1)}, {2, kEnd, zero_sum(0, -1)}}}}));
}

/// Move 0 is worth 0.5 - 1 + 0.25 = -0.25, and move 1 is worth 0.25 + 0 + 0. Move 0 looks better
/// to a search that drops rewards before the end, or that credits them all to one player.
inline GamePtr mid_game_reward_game() {
  constexpr int kEnd = ScriptedRules::kEnd;
  return make_game(
      ScriptedRules({.name = "mid_game_reward", .actions = 2},
                    {{.mover = 0, .moves = {{0, 1, zero_sum(0, 0.5)}, {1, 2, zero_sum(0, 0.25)}}},
                     {.mover = 1, .moves = {{0, 3}, {1, 3, zero_sum(1, 1)}}},
                     {.mover = 1, .moves = {{0, 4}, {1, 4, zero_sum(1, -0.5)}}},
                     {.mover = 0, .moves = {{0, kEnd, zero_sum(0, 0.25)}, {1, kEnd}}},
                     {.mover = 0, .moves = {{0, kEnd, zero_sum(0, -0.5)}, {1, kEnd}}}}));
}

/// Move 0 is worth 1/4 - 3/4 * 0.5 = -0.125, and move 1 is worth -1/4 + 3/4 * 0.75 = 0.3125.
/// Move 0 looks better to a search that takes the outcomes as equally likely, or that lets either
/// player pick one.
inline GamePtr chance_game() {
  constexpr int kEnd = ScriptedRules::kEnd;
  const PlayerValues win = zero_sum(0, 1);
  const PlayerValues loss = zero_sum(0, -1);
  return make_game(
      ScriptedRules({.name = "chance", .actions = 3},
                    {{.mover = 0, .moves = {{0, 1}, {1, 2}}},
                     {.mover = kChance, .moves = {{0, kEnd, win, 0.25}, {1, 3, {}, 0.75}}},
                     {.mover = kChance,
                      .moves = {{0, kEnd, loss, 0.125}, {1, kEnd, loss, 0.125}, {2, 4, {}, 0.75}}},
                     {.mover = 1, .moves = {{0, kEnd}, {1, kEnd, zero_sum(1, 0.5)}}},
                     {.mover = 0, .moves = {{0, kEnd, zero_sum(0, 0.75)}, {2, kEnd}}}}));
}

/// After move 0 the other two, each out for themselves, leave the first player 0.75; move 1 gives
/// 0.25 whatever they do. Move 1 looks better to a search that takes another's gain for a loss.
inline GamePtr three_player_game() {
  constexpr int kEnd = ScriptedRules::kEnd;
  const auto pay = [](float first, float second, float third) {
    return PlayerValues{{first, second, third}};
  };
  return make_game(ScriptedRules(
      {.name = "three_player", .players = 3, .actions = 2},
      {{.mover = 0, .moves = {{0, 1}, {1, 2}}},
       {.mover = 1, .moves = {{0, kEnd, pay(-1, 0, 0)}, {1, 3}}},
       {.mover = 1, .moves = {{0, kEnd, pay(0.25, -0.5, 0)}, {1, kEnd, pay(0.25, 0, 0.5)}}},
       {.mover = 2, .moves = {{0, kEnd, pay(-1, -1, 0)}, {1, kEnd, pay(0.75, 0.5, 1)}}}}));
}

inline std::vector<GamePtr> probe_games() {
  return {extra_turn_game(), mid_game_reward_game(), chance_game(), three_player_game()};
}

}  // namespace mctsnet
