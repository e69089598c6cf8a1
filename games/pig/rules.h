// Pig, for two players and one die. A roll of 2 to 6 adds to the turn's total, and the player
// moves again; a 1 loses that total and the turn. Holding banks it. The first whose banked points
// and total reach the target wins.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "games/game.h"

namespace mctsnet {

class PigOdds;

class Pig {
 public:
  struct Position {
    /// By seat.
    std::array<std::uint16_t, 2> banked{};
    std::uint16_t turn_total = 0;
    std::uint16_t plies = 0;
    /// Whose turn it is, also while the die is rolling.
    std::uint8_t player = 0;
    bool is_rolling = false;

    int own() const { return banked[player]; }
    int other() const { return banked[1 - player]; }
  };

  static constexpr Action kRoll = 0;
  static constexpr Action kHold = 1;
  /// Chance's outcomes are the face less one.
  static constexpr int kFaces = 6;
  static constexpr int kMinTarget = 2;
  static constexpr int kMaxTarget = 500;

  explicit Pig(int target = 100);

  GameSpec spec() const;
  static Position start() { return {}; }
  bool is_over(Position position) const {
    return is_won(position) || position.plies == max_plies();
  }
  static int mover(Position position) { return position.is_rolling ? kChance : position.player; }
  static void list_actions(Position position, ActionList& actions);
  static double chance_probability(Position /*position*/, Action /*outcome*/) {
    return 1.0 / kFaces;
  }
  PlayerValues play(Position& position, Action action) const;
  void encode(Position position, std::span<float> planes) const;
  static std::uint64_t key(Position position);
  static std::string action_text(Position position, Action action);
  std::string draw(Position position) const;
  std::unique_ptr<Solver> solver(const SolverLimits& limits) const;

 private:
  bool is_won(Position position) const { return position.own() + position.turn_total >= target_; }
  /// Ones can come up for ever, so a game is drawn at over 60 times the length of a random one.
  int max_plies() const { return 100 * target_; }

  int target_;
  std::shared_ptr<PigOdds> odds_;
};

}  // namespace mctsnet
