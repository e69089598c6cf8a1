// Depth-limited minimax for one player or two. The root's mover maximises their own return, the
// other minimises it, and chance is averaged over. Only players' moves count towards the depth.
//
// It asks the game only for movers, legal moves and their results, and takes a position with no
// move for finished, so the game may be a learned one that shows impossible boards or never ends.
#pragma once

#include <deque>
#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "games/agent.h"
#include "games/evaluator.h"

namespace mctsnet {

/// Neither `alpha_beta` nor `order_moves` changes the score of any root move.
struct MinimaxSettings {
  static constexpr int kMaxDepth = 256;

  /// At least 1.
  int depth = 9;
  bool alpha_beta = true;
  /// Tries first the moves whose reward and evaluation are best for their mover.
  bool order_moves = false;
};

/// Throws InputError if the game has more than two players.
void check_minimax_fits(const GameSpec& spec);

/// Serves one thread.
class Minimax {
 public:
  /// Without an evaluator, a position at the horizon is worth 0. Throws as `check_minimax_fits`.
  Minimax(GamePtr game, EvaluatorPtr evaluator, const MinimaxSettings& settings);

  /// The score of each of `moves`, each searched with a full window. Adds to `cost`.
  std::vector<float> score(StateView state, std::span<const Action> moves, std::uint64_t seed,
                           Cost& cost);

 private:
  /// A position and the way there. Scores count from the root, not from the position: no window
  /// is ever shifted by a reward, so rounding cannot make pruning change a score.
  struct Path {
    StateView state;
    int plies = 0;
    int depth_left = 0;
    /// The discounted rewards so far, for the root's mover.
    double earned = 0;
    /// The discount on the next reward.
    double weight = 1;
    /// The score if the search stops here.
    double estimate = 0;
    Action last_move = 0;
  };

  struct Children {
    States states;
    std::vector<Path> paths;
  };

  double search(const Path& path, double alpha, double beta);
  /// Valid until the next position at this ply is expanded.
  std::span<Path> expand(const Path& path, std::span<const Action> moves);
  void evaluate(std::span<Path> paths);

  GamePtr game_;
  EvaluatorPtr evaluator_;
  MinimaxSettings settings_;
  /// By ply. A deque, since views of the earlier ones must outlive its growth.
  std::deque<Children> children_;
  /// A network's answers, by the whole state.
  std::unordered_map<std::string, PlayerValues> remembered_;
  int player_ = 0;
  std::uint64_t seed_ = 0;
  Cost cost_;
};

/// Draws uniformly among the moves with the best score, and its policy is that distribution.
std::unique_ptr<Agent> make_minimax(GamePtr game, EvaluatorPtr evaluator,
                                    const MinimaxSettings& settings);

}  // namespace mctsnet
