// Othello on a board of 4, 6 or 8 squares a side. Black is the first player. Actions are the cells
// by rows and then the pass, which is legal only when forced; the game ends when neither can move.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "games/game.h"
#include "games/othello/discs.h"

namespace mctsnet {

class Othello {
 public:
  using Squares = othello::Squares;
  using Discs = othello::Discs;

  struct Position {
    Discs discs{};
    std::int32_t mover = 0;
    /// 0 or 1. It follows from the discs, but costs a search for moves.
    std::int32_t is_over = 0;
  };

  static constexpr int kMinSize = 4;
  static constexpr int kMaxSize = othello::kStride;
  static constexpr int kStartingDiscs = 4;

  explicit Othello(int size = kMaxSize);

  int size() const { return size_; }
  int cells() const { return size_ * size_; }
  Action pass() const { return cells(); }
  Squares board() const { return board_; }
  Squares square_of(int cell) const { return othello::square_at(cell / size_, cell % size_); }
  Position set_up(Discs discs, int mover) const;
  /// 'X' for black, 'O' for white, or `empty`.
  char letter_at(const Position& position, int cell, char empty) const;

  GameSpec spec() const;
  Position start() const;
  static bool is_over(const Position& position) { return position.is_over != 0; }
  static int mover(const Position& position) { return position.mover; }
  void list_actions(const Position& position, ActionList& actions) const;
  Action random_action(const Position& position, Rng& rng) const;
  PlayerValues play(Position& position, Action action) const;
  PlayerValues rollout(const Position& position, Rng& rng) const;

  void encode(const Position& position, std::span<float> planes) const;
  static std::uint64_t key(const Position& position) {
    return position.discs.hash() + position.mover;
  }
  Position transform(const Position& position, int symmetry) const;
  Action transform_action(Action action, int symmetry) const;
  std::string action_text(const Position& position, Action action) const;
  Picture picture(const Position& position) const;
  std::string draw(const Position& position) const { return board_text(picture(position)); }
  std::unique_ptr<Solver> solver(const SolverLimits& limits) const;
  std::unique_ptr<Notation> notation() const;

 private:
  int first_cell(Squares squares) const;

  int size_;
  Squares board_ = 0;
};

}  // namespace mctsnet
