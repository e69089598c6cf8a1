#include "games/sokoban/rules.h"

#include <algorithm>

#include "games/catalog.h"
#include "games/puzzle.h"
#include "games/rules.h"
#include "games/sokoban/board_text.h"
#include "games/sokoban/generator.h"
#include "games/sokoban/hints.h"

namespace mctsnet {
namespace {

/// About the length of a generated level's solution.
constexpr int kLastTestPly = 30;

const bool registered = Games::add("sokoban", [](const Config& config) {
  const int size = config["size"].integer(kMinGeneratedSize, kMaxGeneratedSize);
  SokobanSettings settings{
      .size = size,
      .boxes = config["boxes"].integer(1, most_generated_boxes(size)),
      .rewards = config["rewards"].choice<SokobanRewards>(
          {{"solved", SokobanRewards::solved}, {"boxoban", SokobanRewards::boxoban}})};
  if (!config["max_steps"].is_null()) {
    settings.max_steps = config["max_steps"].integer(1, kMaxPuzzleSteps);
  }
  return make_game(Sokoban(settings));
});

}  // namespace

Sokoban::Sokoban(const SokobanSettings& settings) : settings_(settings), start_(level(0)) {
  if (settings.rewards == SokobanRewards::boxoban && !settings.max_steps)
    settings_.max_steps = kBoxobanSteps;
}

int Sokoban::step_limit(const Position& position) const {
  const bool is_like_generated = !position.is_ragged() && position.height() == settings_.size &&
                                 position.width() == settings_.size &&
                                 std::ssize(position.boxes()) == settings_.boxes;
  return settings_.max_steps.value_or(is_like_generated ? kBoxobanSteps
                                                        : kStepsPerCell * position.cells());
}

GameSpec Sokoban::spec() const {
  const bool is_shaped = settings_.rewards == SokobanRewards::boxoban;
  const int max_plies = settings_.max_steps.value_or(kStepsPerCell * Position::kCapacity);
  const float max_shaped_return =
      (Position::kMaxBoxes * kBoxOnGoalReward) + std::max(kSolvedReward, -kStepReward * max_plies);
  return {.name = "sokoban",
          .variant = fmt::format("{0}x{0}-{1}{2}", settings_.size, settings_.boxes,
                                 is_shaped ? " boxoban" : ""),
          .players = 1,
          .actions = kDirections,
          .planes = kPlanes,
          .height = settings_.size,
          .width = settings_.size,
          .symmetries = board_symmetries(settings_.size, settings_.size),
          .max_plies = max_plies,
          .max_return = is_shaped ? max_shaped_return : 1,
          .discount = is_shaped ? 1 : kPuzzleDiscount,
          .is_puzzle = true,
          .landmarks = {.last_test_ply = std::min(kLastTestPly, max_plies - 1)},
          .data_variant = settings_.max_steps ? fmt::format("{} steps", max_plies) : "",
          .hints = sokoban_hints(settings_.size)};
}

Sokoban::Position Sokoban::level(std::uint64_t seed) const {
  return generate_sokoban_level(settings_.size, settings_.boxes, kBoxobanSteps, seed);
}

bool Sokoban::is_over(const Position& position) const {
  if (position.is_solved() || position.steps() >= step_limit(position)) return true;
  if (position.steps() > 0) return false;  // The way back is open.
  ActionList actions;
  list_actions(position, actions);
  return actions.empty();
}

bool Sokoban::can_move(const Position& position, Action direction) {
  const int step = cell_step(direction, position.width());
  const int cell = position.player() + step;
  if (!position.is_floor(cell)) return false;
  return !position.has_box(cell) ||
         (position.is_floor(cell + step) && !position.has_box(cell + step));
}

void Sokoban::list_actions(const Position& position, ActionList& actions) {
  for (Action direction = 0; direction < kDirections; ++direction) {
    if (can_move(position, direction)) actions.push_back(direction);
  }
}

PlayerValues Sokoban::play(Position& position, Action direction) const {
  const int step = cell_step(direction, position.width());
  const int cell = position.player() + step;
  position.step_to(cell);
  float shaped = kStepReward;
  if (position.has_box(cell)) {
    position.move_box(cell, cell + step);
    if (position.has_goal(cell)) shaped -= kBoxOnGoalReward;
    if (position.has_goal(cell + step)) shaped += kBoxOnGoalReward;
  }
  const float solved = position.is_solved() ? 1 : 0;
  return {
      {settings_.rewards == SokobanRewards::solved ? solved : shaped + (solved * kSolvedReward)}};
}

void Sokoban::encode(const Position& position, std::span<float> planes) const {
  const int size = settings_.size;
  const int width = position.width();
  if (position.height() > size || width > size) {
    throw InputError(
        "a level {0} wide and {1} high does not fit a network for game.size={2}, which sees "
        "{2}x{2}; agents that need no network can play it",
        width, position.height(), size);
  }
  const auto at = [&](Plane plane, int cell) -> float& {
    return planes[(((plane * size) + (cell / width)) * size) + (cell % width)];
  };
  std::ranges::fill(planes.subspan(kWallPlane * size * size, size * size), 1.0F);
  // Only the player's enclosure is shown as floor: a network has never seen an outside.
  static_assert(kMaxGeneratedSize * kMaxGeneratedSize <= kMaxActions);
  ActionList enclosure;
  enclosure.push_back(position.player());
  at(kWallPlane, position.player()) = 0;
  for (int head = 0; head < enclosure.size(); ++head) {
    for (Action direction = 0; direction < kDirections; ++direction) {
      const int cell = enclosure[head] + cell_step(direction, width);
      if (!position.is_floor(cell) || at(kWallPlane, cell) == 0) continue;
      at(kWallPlane, cell) = 0;
      enclosure.push_back(cell);
    }
  }
  for (const int goal : position.goals()) at(kGoalPlane, goal) = 1;
  for (const int box : position.boxes()) at(kBoxPlane, box) = 1;
  at(kPlayerPlane, position.player()) = 1;
}

Action Sokoban::transform_action(Action direction, int symmetry) {
  return transform_direction(direction, symmetry);
}

std::string Sokoban::action_text(const Position& /*position*/, Action direction) {
  return direction_text(direction);
}

std::string Sokoban::draw(const Position& position) { return sokoban_board_text(position); }

}  // namespace mctsnet
