#include "games/puzzle.h"

#include <algorithm>
#include <cmath>

namespace mctsnet {

Solution discounted_solution(std::span<const MoveDistance> moves) {
  // A float underflows near 2,900 moves, and would no longer tell the best move from the rest.
  // A longer solution than this is valued as if it were this long, which errs by under 1e-26.
  constexpr int kLongestValued = 2000;
  std::optional<int> fewest;
  for (const MoveDistance& move : moves) {
    if (move.moves_left && (!fewest || *move.moves_left < *fewest)) fewest = move.moves_left;
  }
  const int excess = std::max(0, fewest.value_or(0) - kLongestValued);

  Solution solution;
  for (const MoveDistance& move : moves) {
    const float value = move.moves_left ? std::pow(kPuzzleDiscount, *move.moves_left - excess) : 0;
    solution.moves.push_back({move.action, value});
    solution.values[0] = std::max(solution.values[0], value);
  }
  return solution;
}

}  // namespace mctsnet
