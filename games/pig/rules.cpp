#include "games/pig/rules.h"

#include <algorithm>

#include "games/catalog.h"
#include "games/pig/solver.h"
#include "games/rules.h"

namespace mctsnet {
namespace {

/// A number of points is encoded as a bar of this many cells, which is full at the target.
constexpr int kBarCells = 10;

void pass_the_die(Pig::Position& position) {
  position.turn_total = 0;
  position.player = 1 - position.player;
}

const bool registered = Games::add("pig", [](const Config& config) {
  return make_game(Pig(config["target"].integer(Pig::kMinTarget, Pig::kMaxTarget)));
});

}  // namespace

Pig::Pig(int target) : target_(target), odds_(std::make_shared<PigOdds>(target)) {
  check(target >= kMinTarget && target <= kMaxTarget, "the target is in range");
}

GameSpec Pig::spec() const {
  return {.name = "pig",
          .variant = fmt::format("to {}", target_),
          .actions = 2,
          .planes = 4,
          .height = 1,
          .width = kBarCells,
          .max_plies = max_plies(),
          .win_draw_loss = true,
          .landmarks = {.opening_plies = 2 * std::min(4, target_ / 7), .last_test_ply = target_}};
}

void Pig::list_actions(Position position, ActionList& actions) {
  if (position.is_rolling) {
    for (Action outcome = 0; outcome < kFaces; ++outcome) actions.push_back(outcome);
    return;
  }
  actions.push_back(kRoll);
  if (position.turn_total > 0) actions.push_back(kHold);
}

PlayerValues Pig::play(Position& position, Action action) const {
  ++position.plies;
  if (position.is_rolling) {
    position.is_rolling = false;
    const int face = action + 1;
    position.turn_total += face;
    if (face == 1) pass_the_die(position);
  } else if (action == kRoll) {
    position.is_rolling = true;
  } else {
    position.banked[position.player] += position.turn_total;
    pass_the_die(position);
  }
  return is_won(position) ? zero_sum(position.player, 1) : PlayerValues{};
}

void Pig::encode(Position position, std::span<float> planes) const {
  const std::array bars{position.own(), position.other(), position.own() + position.turn_total,
                        position.is_rolling ? target_ : 0};
  auto cell = planes.begin();
  for (const int points : bars) {
    const float length = static_cast<float>(points * kBarCells) / target_;
    for (int index = 0; index < kBarCells; ++index) {
      *cell++ = std::clamp(length - index, 0.0F, 1.0F);
    }
  }
}

std::uint64_t Pig::key(Position position) {
  return (std::uint64_t{position.banked[0]} << 48) | (std::uint64_t{position.banked[1]} << 32) |
         (std::uint64_t{position.turn_total} << 16) | (position.player << 1) |
         (position.is_rolling ? 1 : 0);
}

std::string Pig::action_text(Position position, Action action) {
  if (position.is_rolling) return std::to_string(action + 1);
  return action == kRoll ? "roll" : "hold";
}

std::string Pig::draw(Position position) const {
  return fmt::format("X {}, O {}, to {}\n{} has {} this turn{}\n", position.banked[0],
                     position.banked[1], target_, position.player == 0 ? 'X' : 'O',
                     position.turn_total, position.is_rolling ? " and is rolling" : "");
}

std::unique_ptr<Solver> Pig::solver(const SolverLimits& limits) const {
  return make_pig_solver(*this, odds_, limits);
}

}  // namespace mctsnet
