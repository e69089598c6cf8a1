// Where positions come from: random play that avoids losing at once. Uniformly random games end
// early, in blunders that nobody needs a search to see.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "games/move_text.h"

namespace mctsnet {

enum class Split { kTrain, kValidation, kTest };

std::string_view split_name(Split split);

/// Eight tenths, a tenth and a tenth, by a hash of the symmetry-reduced position. It depends on no
/// seed or setting, so no model, however it was configured, has trained on a test position.
Split split_of(const Game& game, StateView state);

/// A random move that does not lose at once, if there is one.
Action careful_action(const Game& game, StateView state, Rng& rng);

/// The line, and one or two uniformly random moves more.
Line detour_from(const Game& game, Line line, Rng& rng);

struct TrainingSampling {
  /// How often a position on the line of play is joined by one that lies one or two uniformly
  /// random moves off it. A search spends most of its time in such positions.
  double detours = 0;
  /// The share kept of the positions before `opening_plies`, which cost more to label.
  double opening_share = 1;
  int opening_plies = 0;
};

/// Draws positions of one split, no two of them symmetric images of each other. A call returns
/// fewer than asked for only when random play finds no more.
class PositionSampler {
 public:
  PositionSampler(const Game& game, Split split, std::uint64_t seed);

  /// From whole games.
  std::vector<Line> for_training(int count, const TrainingSampling& sampling);

  /// One from a game, so that they are independent, at a ply drawn from [first_ply, last_ply].
  std::vector<Line> for_exam(int count, int first_ply, int last_ply);

 private:
  Action next_action(StateView state);
  /// Adds the line if it is a new turn of this split.
  void offer(const Line& line, std::vector<Line>& lines);
  bool is_exhausted() const;

  const Game& game_;
  Split split_;
  Rng rng_;
  std::unordered_set<std::uint64_t> seen_;
  /// The last move, if chance answered it.
  std::optional<Action> gamble_;
  int fruitless_games_ = 0;
};

}  // namespace mctsnet
