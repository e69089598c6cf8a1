// Monte Carlo tree search for any number of players, with chance. Each simulation selects a path,
// evaluates one new position and backs its values up. UCT and PUCT differ only in how they select.
#pragma once

#include <memory>

#include "baselines/search_statistics.h"
#include "games/agent.h"
#include "games/evaluator.h"

namespace mctsnet {

enum class MoveRule {
  /// The most visited move; of equals, the best mean.
  kVisits,
  /// The best mean among the visited moves.
  kMean,
  /// The best mean less one standard error, which distrusts a move that was seen once or twice.
  /// A proven value has no error.
  kLowerBound,
  /// Of the three most visited moves, the one that minimax scores highest; of equals, the most
  /// visited. For one player or two.
  kMinimax,
};

struct TreeSearchSettings {
  Budget budget;
  MoveRule move_rule = MoveRule::kVisits;
  /// Above 0, the move is drawn in proportion to visits^(1 / temperature) instead.
  double temperature = 0;
  /// The share of the root's prior that is Dirichlet noise.
  double noise_weight = 0;
  double noise_concentration = 0.3;
  bool reuse_subtree = false;
  /// Proving::kValues
  bool proves_outcomes = false;
  /// Of MoveRule::kMinimax, which scores its horizon 0 and so is exact if this reaches the end.
  int minimax_depth = 9;
  bool transpositions = false;
  /// Proving::kLines
  bool follows_proofs = false;
};

class SelectionRule {
 public:
  virtual ~SelectionRule() = default;

  /// Fills `scores`, one for each edge of the turn `node`. The simulation takes the greatest.
  virtual void score(const SearchStatistics& statistics, NodeId node, const ValueRange& range,
                     std::span<float> scores) const = 0;

  /// If not, the search sees uniform priors whatever the evaluator says.
  virtual bool uses_priors() const = 0;
};

/// Throws InputError if the move rule does not suit the game.
std::unique_ptr<Agent> make_tree_search(GamePtr game, EvaluatorPtr evaluator,
                                        std::unique_ptr<const SelectionRule> rule,
                                        const TreeSearchSettings& settings);

}  // namespace mctsnet
