#include "games/hex/rules.h"

#include <algorithm>

#include "games/catalog.h"
#include "games/hex/solver.h"
#include "games/rules.h"
#include "games/square.h"

namespace mctsnet {
namespace {

using hex::Cells;

// As square.h numbers them.
constexpr int kHalfTurn = 3;
constexpr int kTranspose = 4;

const bool registered = Games::add("hex", [](const Config& config) {
  const int size = config["size"].integer(Hex::kMinSize, Hex::kMaxSize);
  return make_game(Hex(size, config["swap"].boolean()));
});

Cells random_cell(const Cells& cells, Rng& rng) {
  return Cells::only(cells.nth(rng.below(cells.count())));
}

/// Coin tosses come near `count` in a few instructions. Neither they nor the corrections prefer any
/// cell, so every subset of that size is equally likely.
Cells random_subset(const Cells& cells, int count, Rng& rng) {
  Cells subset = cells & Cells::random(rng);
  while (subset.count() < count) subset |= random_cell(cells - subset, rng);
  while (subset.count() > count) subset -= random_cell(subset, rng);
  return subset;
}

}  // namespace

Hex::Hex(int size, bool has_swap) : size_(size), has_swap_(has_swap) {
  check(size >= kMinSize && size <= kMaxSize, "the board fits the bitboard");
  for (int cell = 0; cell < cells(); ++cell) board_ |= Cells::only(bit_of(cell));
  for (int along = 0; along < size; ++along) {
    for (const int side : {0, 1}) {
      edges_[0][side] |= Cells::only(hex::bit_at({.row = side * (size - 1), .column = along}));
      edges_[1][side] |= Cells::only(hex::bit_at({.row = along, .column = side * (size - 1)}));
    }
  }
}

Hex::Position Hex::set_up(std::string_view signs, int mover) const {
  Position position;
  for (int cell = 0; cell < cells(); ++cell) {
    if (signs[cell] == '.') continue;
    position.mover = signs[cell] == 'X' ? 0 : 1;
    play(position, cell);
  }
  position.mover = mover;
  return position;
}

GameSpec Hex::spec() const {
  // The solver's time depends on the cells still empty. On a larger board more of them are idle.
  const auto ply_with_empty = [this](int empty) { return std::max(0, cells() - empty); };
  return {.name = "hex",
          .variant = fmt::format("{0}x{0}{1}", size_, has_swap_ ? "" : " no swap"),
          .actions = cells() + 1,
          .planes = 4,
          .height = size_,
          .width = size_,
          .symmetries = 2,
          .max_plies = cells() + (has_swap_ ? 1 : 0),
          .win_draw_loss = true,
          .landmarks = {.opening_plies = std::min(2, size_ - 1),
                        .exact_from_ply = ply_with_empty((2 * size_) + 9),
                        .first_test_ply = ply_with_empty((2 * size_) + 9),
                        .last_test_ply = ply_with_empty(size_ + 1),
                        .solvable_from_ply = ply_with_empty((5 * size_) + 5)}};
}

void Hex::list_actions(const Position& position, ActionList& actions) const {
  empty(position).for_each([&](int bit) { actions.push_back(cell_of(bit)); });
  if (may_swap(position)) actions.push_back(swap());
}

Action Hex::random_action(const Position& position, Rng& rng) const {
  const Cells open = empty(position);
  const int index = rng.below(open.count() + (may_swap(position) ? 1 : 0));
  return index == open.count() ? swap() : cell_of(open.nth(index));
}

PlayerValues Hex::play(Position& position, Action action) const {
  const int player = position.mover;
  position.mover = 1 - player;
  if (action == swap()) {
    position.stones = {Cells(), moved(position.stones[0], kTranspose)};
    return {};
  }
  const Cells stone = Cells::only(bit_of(action));
  position.stones[player] |= stone;
  const Cells chain = stone.joined_through(position.stones[player]);
  if (!chain.meets(edges_[player][0]) || !chain.meets(edges_[player][1])) return {};
  position.is_over = 1;
  return zero_sum(player, 1);
}

PlayerValues Hex::rollout(Position position, Rng& rng) const {
  PlayerValues rewards{};
  while (is_swap_open(position)) rewards = play(position, random_action(position, rng));
  if (is_over(position)) return rewards;

  // Playing on to a full board never changes the winner, so the order of the moves is of no
  // account: only which half of the empty cells the mover gets.
  const int player = position.mover;
  const Cells open = empty(position);
  const Cells stones = position.stones[player] | random_subset(open, (open.count() + 1) / 2, rng);
  const Cells chains = (stones & edges_[player][0]).joined_through(stones);
  return zero_sum(player, chains.meets(edges_[player][1]) ? 1 : -1);
}

void Hex::encode(const Position& position, std::span<float> planes) const {
  const auto plane = [&](int index) { return planes.subspan(index * cells(), cells()); };
  position.stones[position.mover].for_each([&](int bit) { plane(0)[cell_of(bit)] = 1; });
  position.stones[1 - position.mover].for_each([&](int bit) { plane(1)[cell_of(bit)] = 1; });
  if (position.mover == 1) std::ranges::fill(plane(2), 1.0F);
  if (may_swap(position)) std::ranges::fill(plane(3), 1.0F);
}

Hex::Position Hex::transform(const Position& position, int symmetry) const {
  if (symmetry == 0) return position;
  Position image = position;
  for (Cells& stones : image.stones) stones = moved(stones, kHalfTurn);
  return image;
}

Action Hex::transform_action(Action action, int symmetry) const {
  if (symmetry == 0 || action == swap()) return action;
  return transform_cell(action, size_, size_, kHalfTurn);
}

std::string Hex::action_text(const Position& /*position*/, Action action) const {
  return action == swap() ? "swap" : cell_text(action, size_);
}

Picture Hex::picture(const Position& position) const {
  std::string signs;
  for (int cell = 0; cell < cells(); ++cell) {
    const int bit = bit_of(cell);
    signs += position.stones[0].has(bit) ? 'X' : position.stones[1].has(bit) ? 'O' : '.';
  }
  Picture shown = Picture::lettered(Picture::Style::kHexagons, size_, signs);
  shown.legend = "X (Black) joins top and bottom, and O (White) left and right.";
  return shown;
}

GtpRules Hex::gtp_rules() const {
  const auto with_turn_of = [](StateView state, int player) {
    auto position = position_of<Position>(state);
    if (!is_over(position)) position.mover = player;
    return state_of(position);
  };
  const auto score_text = [](StateView state, double /*komi*/) {
    const auto position = position_of<Position>(state);
    return !is_over(position) ? "" : position.mover == 1 ? "B+" : "W+";
  };
  return {.size = size_, .with_turn_of = with_turn_of, .score_text = score_text};
}

std::unique_ptr<Solver> Hex::solver(const SolverLimits& limits) const {
  return std::make_unique<HexSolver>(*this, limits);
}

Cells Hex::moved(const Cells& stones, int symmetry) const {
  Cells image;
  stones.for_each([&](int bit) {
    const Square target = transform_square(hex::square_at(bit), size_, size_, symmetry);
    image |= Cells::only(hex::bit_at(target));
  });
  return image;
}

}  // namespace mctsnet
