#include "games/connect4/rules.h"

#include <algorithm>

#include "games/catalog.h"
#include "games/connect4/hints.h"
#include "games/connect4/solver.h"
#include "games/rules.h"

namespace mctsnet {
namespace {

const bool registered = Games::add("connect4", [](const Config& config) {
  const int width = config["width"].integer(ConnectFour::kMinSide, ConnectFour::kMaxWidth);
  const int height = config["height"].integer(ConnectFour::kMinSide, ConnectFour::kMaxHeight);
  if (!ConnectFour::fits(width, height)) {
    config["width"].fail(fmt::format(
        "a board {} wide and {} high does not fit: width * (height + 1) must be at most 64", width,
        height));
  }
  return make_game(ConnectFour(width, height));
});

}  // namespace

bool ConnectFour::fits(int width, int height) {
  return width >= kMinSide && height >= kMinSide && width <= kMaxWidth && height <= kMaxHeight &&
         width * (height + 1) <= 64;
}

ConnectFour::ConnectFour(int width, int height) : width_(width), height_(height) {
  check(fits(width, height), "the board fits the bitboard");
  for (int column = 0; column < width; ++column) {
    bottom_ |= Cells{1} << (column * stride());
    board_ |= column_cells(column);
  }
}

GameSpec ConnectFour::spec() const {
  // The solver's time depends on the cells still empty, whatever the board.
  const auto ply_with_empty = [this](int empty) { return std::max(0, cells() - empty); };
  return {.name = "connect4",
          .variant = fmt::format("{}x{}", width_, height_),
          .actions = width_,
          .planes = 2,
          .height = height_,
          .width = width_,
          .symmetries = 2,
          .max_plies = cells(),
          .win_draw_loss = true,
          .lists_scores = true,
          .landmarks = {.opening_plies = std::min(4, cells() / 4),
                        .exact_from_ply = ply_with_empty(26),
                        .first_test_ply = ply_with_empty(26),
                        .last_test_ply = ply_with_empty(6),
                        .solvable_from_ply = ply_with_empty(42),
                        .is_tested_in_games = true},
          .hints = hints_for(*this)};
}

void ConnectFour::encode(Position position, std::span<float> planes) const {
  for (int row = 0; row < height_; ++row) {
    for (int column = 0; column < width_; ++column) {
      const Cells cell = cell_from_top(row, column);
      planes[(row * width_) + column] = (position.own & cell) != 0 ? 1 : 0;
      planes[cells() + (row * width_) + column] = (position.other() & cell) != 0 ? 1 : 0;
    }
  }
}

ConnectFour::Position ConnectFour::transform(Position position, int symmetry) const {
  const auto move_columns = [&](Cells stones) {
    Cells image = 0;
    for (int column = 0; column < width_; ++column) {
      const Cells stack = (stones & column_cells(column)) >> (column * stride());
      image |= stack << (transform_action(column, symmetry) * stride());
    }
    return image;
  };
  return {.own = move_columns(position.own), .occupied = move_columns(position.occupied)};
}

Action ConnectFour::transform_action(Action column, int symmetry) const {
  return symmetry == 0 ? column : width_ - 1 - column;
}

std::string ConnectFour::action_text(Position /*position*/, Action column) {
  return std::to_string(column + 1);
}

Picture ConnectFour::picture(Position position) const {
  const Cells first_players = mover(position) == 0 ? position.own : position.other();
  Picture shown{.style = Picture::Style::kRack, .width = width_};
  for (int index = 0; index < cells(); ++index) {
    const Cells cell = cell_from_top(index / width_, index % width_);
    shown.cells += (position.occupied & cell) == 0 ? '.' : (first_players & cell) != 0 ? 'X' : 'O';
    if (index < width_) shown.columns.push_back(action_text(position, index));
  }
  return shown;
}

std::unique_ptr<Solver> ConnectFour::solver(const SolverLimits& limits) const {
  return std::make_unique<ConnectFourSolver>(*this, limits, ConnectFourBook::shipped(*this));
}

}  // namespace mctsnet
