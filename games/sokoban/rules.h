// Sokoban: push every box onto a goal. Levels of any size that a position holds are played and
// solved; networks see those that fit their planes.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "games/game.h"
#include "games/sokoban/position.h"

namespace mctsnet {

enum class SokobanRewards {
  /// 1 for solving the level, discounted.
  solved,
  /// Boxoban's, not discounted. They come with Boxoban's step limit.
  boxoban,
};

struct SokobanSettings {
  /// Of generated levels, and of the planes.
  int size = 10;
  int boxes = 4;
  /// Empty: see `Sokoban::step_limit`.
  std::optional<int> max_steps;
  SokobanRewards rewards = SokobanRewards::solved;
};

class Sokoban {
 public:
  using Position = SokobanPosition;

  enum Plane { kWallPlane, kGoalPlane, kBoxPlane, kPlayerPlane, kPlanes };

  static constexpr int kBoxobanSteps = 120;
  /// About twice what the longest of the Microban solutions need.
  static constexpr int kStepsPerCell = 8;

  static constexpr float kStepReward = -0.1F;
  static constexpr float kBoxOnGoalReward = 1;
  static constexpr float kSolvedReward = 10;

  explicit Sokoban(const SokobanSettings& settings = {});

  const SokobanSettings& settings() const { return settings_; }
  /// `max_steps` if it is set. Otherwise Boxoban's limit for a level shaped like the generated
  /// ones, and for any other a limit that grows with its area.
  int step_limit(const Position& position) const;

  GameSpec spec() const;
  Position start() const { return start_; }
  Position level(std::uint64_t seed) const;

  static bool is_solved(const Position& position) { return position.is_solved(); }
  bool is_over(const Position& position) const;
  static int mover(const Position& /*position*/) { return 0; }
  static bool can_move(const Position& position, Action direction);
  static void list_actions(const Position& position, ActionList& actions);
  PlayerValues play(Position& position, Action direction) const;

  void encode(const Position& position, std::span<float> planes) const;
  static std::uint64_t key(const Position& position) { return position.hash(); }
  static Position transform(const Position& position, int symmetry) {
    return position.transformed(symmetry);
  }
  static Action transform_action(Action direction, int symmetry);
  static std::string action_text(const Position& position, Action direction);
  static std::string draw(const Position& position);
  static Picture picture(const Position& position) {
    Picture shown = Picture::of_lines(Picture::Style::kWarehouse, draw(position));
    shown.legend = "Move @ with u, d, l and r, and push each box $ onto a goal (.).";
    return shown;
  }
  std::unique_ptr<Solver> solver(const SolverLimits& limits) const;
  std::unique_ptr<Notation> notation() const;

 private:
  SokobanSettings settings_;
  Position start_;
};

}  // namespace mctsnet
