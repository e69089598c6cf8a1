// The descent for puzzles. π's scores add up along a path, and each simulation takes the untried
// move with the greatest sum, as best-first search does. But a backup changes the scores all along
// its path, so what one branch finds moves every other.
#pragma once

#include <cstdint>
#include <span>
#include <unordered_set>
#include <vector>

#include "mctsnet/learned_search.h"

namespace mctsnet::detail {

class Frontier {
 public:
  /// `search` must have no transpositions: a position is opened once, by the first way to it.
  explicit Frontier(LearnedSearch& search) : search_(search), forest_(search.forest()) {}

  void plant(const Turns& turns);
  /// One simulation in each tree that is searching, none of which may be exhausted.
  void simulate();

  bool is_exhausted(int tree) const;
  /// Whether the next simulation ends the puzzle.
  bool has_solution(int tree) const;
  /// Whether the move is untried, and leads to an open position that the tree lacks.
  bool is_open(int tree, EdgeId edge) const;

 private:
  enum class Ending { kNone, kSolved, kLost };

  struct Move {
    float score = 0;
    /// Of where it leads.
    std::uint64_t key = 0;
    Ending ending = Ending::kNone;
  };

  void look_ahead(NodeId turn);
  void rescore(std::span<const NodeId> turns);
  /// The greatest sum of a way that begins with the edge.
  float reach_by(int tree, EdgeId edge) const;
  EdgeId best_edge(int tree, NodeId turn) const;
  /// True if the node's reach has changed.
  bool renew_reach(int tree, NodeId node);
  void settle(int tree);

  LearnedSearch& search_;
  const Forest& forest_;
  std::vector<Move> moves_;
  /// By node. Off the best way it may be too high, if a position has since been reached otherwise.
  std::vector<float> reaches_;
  /// By tree: the keys of its positions.
  std::vector<std::unordered_set<std::uint64_t>> known_;
};

}  // namespace mctsnet::detail
