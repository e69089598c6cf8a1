// Results that follow from finished games alone, after Winands, Björnsson and Saito, "Monte-Carlo
// Tree Search Solver" (2008). A proof holds for the very state in which it was made, so it passes
// only along edges that are current.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "games/forest.h"

namespace mctsnet {

enum class Proving {
  kOff,
  /// A proven node has its exact values, and simulations stop there.
  kValues,
  /// Also, any solution proves a puzzle, a proven root ends the search, and its line is followed.
  kLines,
};

/// A move that makes sure of `values`.
struct ProvenMove {
  int tree = 0;
  /// Of the state's bytes.
  std::uint64_t hash = 0;
  Action action = 0;
  PlayerValues values{};
};

class Proofs {
 public:
  Proofs(const Forest& forest, Proving proving) : forest_(&forest), proving_(proving) {}

  Proving proving() const { return proving_; }
  bool is_proven(NodeId node) const {
    return node < std::ssize(proofs_) && proofs_[node] &&
           proofs_[node]->stamp == forest_->stamp(node);
  }
  const PlayerValues& values(NodeId proven) const { return proofs_[proven]->values; }
  /// The edge's rewards and the values of its child, if that is proven.
  std::optional<PlayerValues> outcome(Step step) const;
  /// Whether the edge is proven to give its mover the least that the game can.
  bool is_loss(Step step) const;

  void clear() { proofs_.clear(); }
  /// Proves as much of the tree's last path as follows, from its leaf up.
  void prove_path(int tree);
  /// Those found since the last call, with Proving::kLines. A lost position has none.
  std::vector<ProvenMove> take_moves();

 private:
  struct Proof {
    PlayerValues values{};
    std::uint64_t stamp = 0;
    Action action = kNone;
    /// Whether it ends in a solved puzzle.
    bool is_solution = false;
  };

  bool prove(NodeId id);
  std::optional<Proof> deduce(NodeId id) const;

  const Forest* forest_;
  Proving proving_;
  std::vector<std::optional<Proof>> proofs_;
  std::vector<ProvenMove> moves_;
};

}  // namespace mctsnet
