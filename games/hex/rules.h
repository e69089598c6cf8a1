// Hex on a board of up to 13 cells a side. The first player joins top and bottom, the second left
// and right. Actions are the cells by rows and then the swap, which the second player may play as
// their first move: it transposes the only stone and makes it theirs.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "games/game.h"
#include "games/hex/cells.h"

namespace mctsnet {

class Hex {
 public:
  using Cells = hex::Cells;

  struct Position {
    /// By seat.
    std::array<Cells, 2> stones;
    /// The stones do not tell, since a swap adds none.
    std::int32_t mover = 0;
    /// 0 or 1.
    std::int32_t is_over = 0;

    bool operator==(const Position&) const = default;
    std::uint64_t hash() const { return stones[0].hash(stones[1].hash(mix_bits(mover))); }
  };

  static constexpr int kMinSize = 1;
  static constexpr int kMaxSize = hex::kStride - 1;

  Hex(int size, bool has_swap);

  int size() const { return size_; }
  int cells() const { return size_ * size_; }
  Action swap() const { return cells(); }
  int bit_of(int cell) const { return hex::bit_at({cell / size_, cell % size_}); }
  Cells empty(const Position& position) const {
    return board_ - position.stones[0] - position.stones[1];
  }
  /// The two rows or columns that `player` must join.
  const std::array<Cells, 2>& edges(int player) const { return edges_[player]; }
  /// Whether a swap may be played now or later.
  bool is_swap_open(const Position& position) const {
    return has_swap_ && !position.stones[1].any() && !is_over(position);
  }
  bool may_swap(const Position& position) const {
    return position.mover == 1 && is_swap_open(position);
  }

  /// From a sign for each cell, as in the picture.
  Position set_up(std::string_view signs, int mover) const;

  GameSpec spec() const;
  static Position start() { return {}; }
  static bool is_over(const Position& position) { return position.is_over != 0; }
  static int mover(const Position& position) { return position.mover; }
  void list_actions(const Position& position, ActionList& actions) const;
  Action random_action(const Position& position, Rng& rng) const;
  PlayerValues play(Position& position, Action action) const;
  PlayerValues rollout(Position position, Rng& rng) const;

  void encode(const Position& position, std::span<float> planes) const;
  static std::uint64_t key(const Position& position) { return position.hash(); }
  /// Symmetry 1 is the half turn. A reflection would exchange the players' edges.
  Position transform(const Position& position, int symmetry) const;
  Action transform_action(Action action, int symmetry) const;
  std::string action_text(const Position& position, Action action) const;
  Picture picture(const Position& position) const;
  std::string draw(const Position& position) const { return board_text(picture(position)); }
  GtpRules gtp_rules() const;
  std::unique_ptr<Notation> notation() const;
  std::unique_ptr<Solver> solver(const SolverLimits& limits) const;

 private:
  int cell_of(int bit) const { return bit - (bit / hex::kStride * (hex::kStride - size_)); }
  /// Under a symmetry of square.h.
  Cells moved(const Cells& stones, int symmetry) const;

  int size_;
  bool has_swap_;
  Cells board_;
  std::array<std::array<Cells, 2>, 2> edges_;
};

}  // namespace mctsnet
