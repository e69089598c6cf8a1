#include "games/gridworld/rules.h"

#include <algorithm>
#include <bit>

#include "games/catalog.h"
#include "games/puzzle.h"
#include "games/rules.h"

namespace mctsnet {
namespace {

enum Plane { kWallPlane, kPlayerPlane, kKeyPlane, kDoorPlane, kGoalPlane, kPlanes };

constexpr double kWallDensity = 0.25;

const bool registered = Games::add("gridworld", [](const Config& config) {
  const int size = config["size"].integer(GridWorld::kMinSize, GridWorld::kMaxSize);
  const Config steps = config["max_steps"];
  return make_game(
      GridWorld(size, steps.is_null() ? size * size : steps.integer(1, kMaxPuzzleSteps)));
});

}  // namespace

GridWorld::GridWorld(int size, int max_steps) : size_(size), max_steps_(max_steps) {
  check(size >= kMinSize && size <= kMaxSize, "the grid fits a position");
  check(max_steps >= 1 && max_steps <= kMaxPuzzleSteps, "the steps fit a position");
}

GameSpec GridWorld::spec() const {
  return {.name = "gridworld",
          .variant = fmt::format("{0}x{0}", size_),
          .players = 1,
          .actions = kDirections,
          .planes = kPlanes,
          .height = size_,
          .width = size_,
          .symmetries = board_symmetries(size_, size_),
          .max_plies = max_steps_,
          .discount = kPuzzleDiscount,
          .is_puzzle = true,
          .landmarks = {.last_test_ply = std::min(2 * size_, max_steps_ - 1)},
          .data_variant = max_steps_ == size_ * size_ ? "" : fmt::format("{} steps", max_steps_)};
}

GridWorld::Position GridWorld::level(std::uint64_t seed) const {
  Rng rng(seed);
  while (true) {
    const Position position = random_layout(rng);
    const std::optional<int> moves = fewest_moves(position);
    if (moves && *moves <= cells()) return position;
  }
}

GridWorld::Position GridWorld::random_layout(Rng& rng) const {
  // A row of wall, with the door in it, parts the player and the key above from the goal below.
  const int barrier = (1 + rng.below(size_ - 2)) * size_;
  const int below = barrier + size_;
  Position position;
  position.player = rng.below(barrier);
  position.key = (position.player + 1 + rng.below(barrier - 1)) % barrier;
  position.door = barrier + rng.below(size_);
  position.goal = below + rng.below(cells() - below);
  for (int cell = 0; cell < cells(); ++cell) {
    const bool is_taken = cell == position.player || cell == position.key ||
                          cell == position.door || cell == position.goal;
    const bool is_barrier = cell >= barrier && cell < below;
    if (!is_taken && (is_barrier || rng.uniform() < kWallDensity)) position.add_wall(cell);
  }
  return transform(position, rng.below(board_symmetries(size_, size_)));
}

bool GridWorld::is_over(const Position& position) const {
  if (is_solved(position) || position.steps >= max_steps_) return true;
  for (Action direction = 0; direction < kDirections; ++direction) {
    if (can_move(position, direction)) return false;
  }
  return true;
}

bool GridWorld::can_move(const Position& position, Action direction) const {
  const int row = (position.player / size_) + kDirectionSteps[direction].row;
  const int column = (position.player % size_) + kDirectionSteps[direction].column;
  if (row < 0 || row >= size_ || column < 0 || column >= size_) return false;
  const int cell = (row * size_) + column;
  return !position.is_wall(cell) && (cell != position.door || position.holds_key());
}

void GridWorld::list_actions(const Position& position, ActionList& actions) const {
  for (Action direction = 0; direction < kDirections; ++direction) {
    if (can_move(position, direction)) actions.push_back(direction);
  }
}

PlayerValues GridWorld::play(Position& position, Action direction) const {
  const int cell = position.player + cell_step(direction, size_);
  if (position.holds_key()) position.key = cell;
  position.player = cell;
  ++position.steps;
  return {{is_solved(position) ? 1.0F : 0.0F}};
}

void GridWorld::encode(const Position& position, std::span<float> planes) const {
  for (int cell = 0; cell < cells(); ++cell) {
    planes[(kWallPlane * cells()) + cell] = position.is_wall(cell) ? 1 : 0;
  }
  planes[(kPlayerPlane * cells()) + position.player] = 1;
  planes[(kKeyPlane * cells()) + position.key] = 1;
  planes[(kDoorPlane * cells()) + position.door] = 1;
  planes[(kGoalPlane * cells()) + position.goal] = 1;
}

std::uint64_t GridWorld::key(const Position& position) {
  std::uint64_t hash = 0;
  for (const std::uint8_t cell : {position.player, position.key, position.door, position.goal}) {
    hash = (hash << 8) | cell;
  }
  for (const std::uint64_t walls :
       std::bit_cast<std::array<std::uint64_t, kMaxCells / 64>>(position.walls)) {
    hash = mix_bits(hash) ^ walls;
  }
  return mix_bits(hash);
}

GridWorld::Position GridWorld::transform(const Position& position, int symmetry) const {
  const auto image_of = [&](int cell) -> std::uint8_t {
    return transform_cell(cell, size_, size_, symmetry);
  };
  Position image{.player = image_of(position.player),
                 .key = image_of(position.key),
                 .door = image_of(position.door),
                 .goal = image_of(position.goal),
                 .steps = position.steps};
  for (int cell = 0; cell < cells(); ++cell) {
    if (position.is_wall(cell)) image.add_wall(image_of(cell));
  }
  return image;
}

Action GridWorld::transform_action(Action direction, int symmetry) {
  return transform_direction(direction, symmetry);
}

std::string GridWorld::action_text(const Position& /*position*/, Action direction) {
  return direction_text(direction);
}

}  // namespace mctsnet
