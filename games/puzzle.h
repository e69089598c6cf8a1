// What the puzzles on a grid share: their four moves, and what a solution is worth.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>

#include "games/solver.h"
#include "games/square.h"

namespace mctsnet {

inline constexpr float kPuzzleDiscount = 0.97F;
/// Positions count their steps in 16 bits.
inline constexpr int kMaxPuzzleSteps = 60'000;

/// Up, down, left and right, in that order.
inline constexpr int kDirections = 4;
inline constexpr std::array<Square, kDirections> kDirectionSteps{
    {{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

constexpr Action opposite_direction(Action direction) { return direction ^ 1; }

/// How far a step moves a cell's number.
constexpr int cell_step(Action direction, int width) {
  return (kDirectionSteps[direction].row * width) + kDirectionSteps[direction].column;
}

/// Follows `transform_square`.
constexpr Action transform_direction(Action direction, int symmetry) {
  const int mirror = kDirectionSteps[direction].row == 0 ? 1 : 2;
  if ((symmetry & mirror) != 0) direction = opposite_direction(direction);
  return (symmetry & 4) != 0 ? direction ^ 2 : direction;
}

inline std::string direction_text(Action direction) { return {"udlr"[direction]}; }

struct MoveDistance {
  Action action = 0;
  /// The fewest moves that solve the puzzle after this one. Empty if none do.
  std::optional<int> moves_left;
};

/// Each move is worth kPuzzleDiscount^moves_left, or 0 if it leaves no solution.
Solution discounted_solution(std::span<const MoveDistance> moves);

}  // namespace mctsnet
