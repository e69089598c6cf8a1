// A square grid with walls, a key, a door that only the key's holder can enter, and a goal.
//
// The key is picked up by stepping on it and from then on shares the player's cell, so four cells
// and the walls are the whole position, and the planes show all of it.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "games/game.h"

namespace mctsnet {

class GridWorld {
 public:
  static constexpr int kMinSize = 3;
  static constexpr int kMaxSize = 16;
  static constexpr int kMaxCells = kMaxSize * kMaxSize;

  struct Position {
    /// A bit a cell, by rows.
    std::array<std::uint8_t, kMaxCells / 8> walls{};
    std::uint8_t player = 0;
    std::uint8_t key = 0;
    std::uint8_t door = 0;
    std::uint8_t goal = 0;
    std::uint16_t steps = 0;

    bool is_wall(int cell) const { return ((walls[cell / 8] >> (cell % 8)) & 1) != 0; }
    void add_wall(int cell) { walls[cell / 8] |= 1 << (cell % 8); }
    bool holds_key() const { return key == player; }
  };

  GridWorld(int size, int max_steps);

  int size() const { return size_; }
  int cells() const { return size_ * size_; }

  GameSpec spec() const;
  Position start() const { return level(0); }
  /// Can be solved within size * size moves, and only by fetching the key.
  Position level(std::uint64_t seed) const;

  static bool is_solved(const Position& position) { return position.player == position.goal; }
  bool is_over(const Position& position) const;
  static int mover(const Position& /*position*/) { return 0; }
  bool can_move(const Position& position, Action direction) const;
  void list_actions(const Position& position, ActionList& actions) const;
  PlayerValues play(Position& position, Action direction) const;
  /// However many steps are left. Empty if the goal cannot be reached.
  std::optional<int> fewest_moves(const Position& position) const;

  void encode(const Position& position, std::span<float> planes) const;
  static std::uint64_t key(const Position& position);
  Position transform(const Position& position, int symmetry) const;
  static Action transform_action(Action direction, int symmetry);
  static std::string action_text(const Position& position, Action direction);
  std::string draw(const Position& position) const;
  Picture picture(const Position& position) const {
    Picture shown = Picture::of_lines(Picture::Style::kSigns, draw(position));
    shown.legend = "Move @ with u, d, l and r to the goal G. The key K opens the door D.";
    return shown;
  }
  std::unique_ptr<Solver> solver(const SolverLimits& limits) const;
  std::unique_ptr<Notation> notation() const;

 private:
  /// Draws a level that may have no solution.
  Position random_layout(Rng& rng) const;

  int size_;
  int max_steps_;
};

}  // namespace mctsnet
