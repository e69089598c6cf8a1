#pragma once

#include "games/game.h"

namespace mctsnet::go {

inline constexpr int kMinSize = 2;
inline constexpr int kMaxSize = 19;

inline constexpr int kBlack = 0;
inline constexpr int kWhite = 1;

enum class KoRule {
  /// No move may bring back an earlier board.
  kSuperko,
  /// As in Pgx: only retaking a ko at once is illegal, and any other repeat loses the game.
  kSimple,
};

/// Actions are the cells, by rows from the top, and then the pass.
struct Settings {
  int size = 9;
  double komi = 7.5;
  KoRule ko = KoRule::kSuperko;

  int cells() const { return size * size; }
  Action pass() const { return cells(); }
  int max_plies() const { return 2 * cells(); }
};

}  // namespace mctsnet::go
