#include "games/othello/rules.h"

#include <algorithm>
#include <bit>

#include "games/bits.h"
#include "games/catalog.h"
#include "games/othello/notation.h"
#include "games/othello/solver.h"
#include "games/rules.h"
#include "games/square.h"

namespace mctsnet {
namespace {

const bool registered = Games::add("othello", [](const Config& config) {
  const int size = config["size"].integer(Othello::kMinSize, Othello::kMaxSize);
  if (size % 2 != 0) {
    config["size"].fail(
        fmt::format("a board of size {} has no four centre squares: it must be 4, 6 or 8", size));
  }
  return make_game(Othello(size));
});

}  // namespace

Othello::Othello(int size) : size_(size) {
  check(size >= kMinSize && size <= kMaxSize && size % 2 == 0, "the size is 4, 6 or 8");
  for (int cell = 0; cell < cells(); ++cell) board_ |= square_of(cell);
}

GameSpec Othello::spec() const {
  // The solver's time depends on the squares still empty, whatever the board.
  const auto ply_with_empty = [this](int empty) {
    return std::max(0, cells() - kStartingDiscs - empty);
  };
  return {.name = "othello",
          .variant = fmt::format("{0}x{0}", size_),
          .actions = cells() + 1,
          .planes = 2,
          .height = size_,
          .width = size_,
          .symmetries = board_symmetries(size_, size_),
          // A board may be set up with two discs, and a pass may come before every move.
          .max_plies = 2 * (cells() - 2),
          .win_draw_loss = true,
          .landmarks = {.opening_plies = std::min(size_, 6),
                        .exact_from_ply = ply_with_empty(14),
                        .first_test_ply = ply_with_empty(14),
                        .last_test_ply = ply_with_empty(4),
                        .solvable_from_ply = ply_with_empty(28)}};
}

Othello::Position Othello::set_up(Discs discs, int mover) const {
  const bool is_stuck = discs.moves(board_) == 0 && discs.after_pass().moves(board_) == 0;
  return {.discs = discs, .mover = mover, .is_over = is_stuck ? 1 : 0};
}

Othello::Position Othello::start() const {
  using othello::square_at;
  const int half = size_ / 2;
  return set_up({.own = square_at(half - 1, half) | square_at(half, half - 1),
                 .other = square_at(half - 1, half - 1) | square_at(half, half)},
                0);
}

void Othello::list_actions(const Position& position, ActionList& actions) const {
  Squares moves = position.discs.moves(board_);
  if (moves == 0) actions.push_back(pass());
  for (; moves != 0; moves &= moves - 1) actions.push_back(first_cell(moves));
}

Action Othello::random_action(const Position& position, Rng& rng) const {
  const Squares moves = position.discs.moves(board_);
  return moves == 0 ? pass() : first_cell(nth_bit(moves, rng.below(std::popcount(moves))));
}

PlayerValues Othello::rollout(const Position& position, Rng& rng) const {
  if (is_over(position)) return {};
  Discs discs = position.discs;
  int player = position.mover;
  for (int passes = 0; passes < 2; player = 1 - player) {
    const Squares moves = discs.moves(board_);
    passes = moves == 0 ? passes + 1 : 0;
    discs = moves == 0 ? discs.after_pass()
                       : discs.after(nth_bit(moves, rng.below(std::popcount(moves))));
  }
  return zero_sum(player, std::clamp(discs.final_score(cells()), -1, 1));
}

PlayerValues Othello::play(Position& position, Action action) const {
  const Discs discs =
      action == pass() ? position.discs.after_pass() : position.discs.after(square_of(action));
  position = set_up(discs, 1 - position.mover);
  if (!is_over(position)) return {};
  return zero_sum(position.mover, std::clamp(discs.final_score(cells()), -1, 1));
}

void Othello::encode(const Position& position, std::span<float> planes) const {
  for (Squares rest = position.discs.own; rest != 0; rest &= rest - 1) {
    planes[first_cell(rest)] = 1;
  }
  for (Squares rest = position.discs.other; rest != 0; rest &= rest - 1) {
    planes[cells() + first_cell(rest)] = 1;
  }
}

Othello::Position Othello::transform(const Position& position, int symmetry) const {
  const auto moved = [&](Squares squares) {
    Squares image = 0;
    for (; squares != 0; squares &= squares - 1) {
      const int bit = std::countr_zero(squares);
      const Square target = transform_square({bit / othello::kStride, bit % othello::kStride},
                                             size_, size_, symmetry);
      image |= othello::square_at(target.row, target.column);
    }
    return image;
  };
  Position image = position;
  image.discs = {.own = moved(position.discs.own), .other = moved(position.discs.other)};
  return image;
}

Action Othello::transform_action(Action action, int symmetry) const {
  return action == pass() ? action : transform_cell(action, size_, size_, symmetry);
}

std::string Othello::action_text(const Position& /*position*/, Action action) const {
  return action == pass() ? "pass" : cell_text(action, size_);
}

char Othello::letter_at(const Position& position, int cell, char empty) const {
  const Squares square = square_of(cell);
  if ((position.discs.occupied() & square) == 0) return empty;
  const Squares black = position.mover == 0 ? position.discs.own : position.discs.other;
  return (black & square) != 0 ? 'X' : 'O';
}

Picture Othello::picture(const Position& position) const {
  std::string signs;
  for (int cell = 0; cell < cells(); ++cell) signs += letter_at(position, cell, '.');
  return Picture::lettered(Picture::Style::kDiscs, size_, signs);
}

std::unique_ptr<Solver> Othello::solver(const SolverLimits& limits) const {
  return std::make_unique<OthelloSolver>(*this, limits);
}

std::unique_ptr<Notation> Othello::notation() const {
  return std::make_unique<OthelloNotation>(*this);
}

int Othello::first_cell(Squares squares) const {
  const int bit = std::countr_zero(squares);
  return (bit / othello::kStride * size_) + (bit % othello::kStride);
}

}  // namespace mctsnet
