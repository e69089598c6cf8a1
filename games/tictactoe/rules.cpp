#include "games/tictactoe/rules.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "games/catalog.h"
#include "games/rules.h"
#include "games/square.h"

namespace mctsnet {
namespace {

constexpr int kSide = 3;
constexpr int kCells = kSide * kSide;
constexpr unsigned kFullBoard = 0777;

bool has(unsigned cells, int cell) { return ((cells >> cell) & 1U) != 0; }

bool has_line(unsigned cells) {
  // In octal, a digit a row.
  constexpr std::array<unsigned, 8> kLines{0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};
  return std::ranges::any_of(kLines, [cells](unsigned line) { return (cells & line) == line; });
}

unsigned occupied(TicTacToe::Position position) { return position.own | position.other; }

const bool registered =
    Games::add("tictactoe", [](const Config&) { return make_game(TicTacToe()); });

}  // namespace

GameSpec TicTacToe::spec() {
  return {.name = "tictactoe",
          .actions = kCells,
          .planes = 2,
          .height = kSide,
          .width = kSide,
          .symmetries = 8,
          .max_plies = kCells,
          .win_draw_loss = true,
          .landmarks = {.opening_plies = 2, .last_test_ply = kCells - 1}};
}

bool TicTacToe::is_over(Position position) {
  return has_line(position.other) || occupied(position) == kFullBoard;
}

int TicTacToe::mover(Position position) { return std::popcount(occupied(position)) % 2; }

void TicTacToe::list_actions(Position position, ActionList& actions) {
  for (int cell = 0; cell < kCells; ++cell) {
    if (!has(occupied(position), cell)) actions.push_back(cell);
  }
}

PlayerValues TicTacToe::play(Position& position, Action cell) {
  const int player = mover(position);
  position.own |= 1U << cell;
  std::swap(position.own, position.other);
  return zero_sum(player, has_line(position.other) ? 1 : 0);
}

void TicTacToe::encode(Position position, std::span<float> planes) {
  for (int cell = 0; cell < kCells; ++cell) {
    planes[cell] = has(position.own, cell) ? 1 : 0;
    planes[kCells + cell] = has(position.other, cell) ? 1 : 0;
  }
}

std::uint64_t TicTacToe::key(Position position) {
  return (std::uint64_t{position.own} << kCells) | position.other;
}

TicTacToe::Position TicTacToe::transform(Position position, int symmetry) {
  Position image;
  for (int cell = 0; cell < kCells; ++cell) {
    const unsigned target = 1U << transform_action(cell, symmetry);
    if (has(position.own, cell)) image.own |= target;
    if (has(position.other, cell)) image.other |= target;
  }
  return image;
}

Action TicTacToe::transform_action(Action cell, int symmetry) {
  return transform_cell(cell, kSide, kSide, symmetry);
}

std::string TicTacToe::action_text(Position /*position*/, Action cell) {
  return std::to_string(cell);
}

Picture TicTacToe::picture(Position position) {
  const unsigned crosses = mover(position) == 0 ? position.own : position.other;
  Picture shown{.style = Picture::Style::kNumbered, .width = kSide};
  for (int cell = 0; cell < kCells; ++cell) {
    shown.cells += !has(occupied(position), cell) ? '.' : has(crosses, cell) ? 'X' : 'O';
  }
  return shown;
}

}  // namespace mctsnet
