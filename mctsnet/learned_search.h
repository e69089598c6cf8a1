// MCTSnet's search as an agent drives it, on LibTorch (search.h) or on Eigen (packed_search.cpp).
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "games/forest.h"
#include "mctsnet/paths.h"

namespace mctsnet {

/// The readouts of B turns.
struct TurnAnswers {
  /// [B, A]; the entries of illegal actions mean nothing.
  std::vector<float> log_policies;
  /// [B]
  std::vector<PlayerValues> values;
};

class LearnedSearch {
 public:
  virtual ~LearnedSearch() = default;

  /// Starts a tree for each turn. With `reuse`, a turn that lies in its game's last tree keeps its
  /// subtree and memories; otherwise this is called once.
  virtual void plant(const Turns& turns, bool reuse) = 0;
  /// One simulation in every tree.
  virtual void simulate(PathChooser& chooser) = 0;
  virtual TurnAnswers answer(std::span<const NodeId> turns) = 0;
  /// π's, for each of the turn's edges.
  virtual std::vector<double> log_policy(NodeId turn) = 0;
  /// [H]
  virtual std::vector<float> memory(NodeId node) const = 0;

  virtual const Forest& forest() const = 0;
  virtual const std::vector<NodeId>& roots() const = 0;
  /// For each tree, the positions that the tower has evaluated since `plant`.
  virtual const std::vector<int>& network_calls() const = 0;
};

struct MctsNet;
class PackedMctsNet;

/// `model` is what the search plans in. It and `net` must outlive the search.
std::unique_ptr<LearnedSearch> make_search(MctsNet& net, const Game& model);
std::unique_ptr<LearnedSearch> make_search(const PackedMctsNet& net, const Game& model);

}  // namespace mctsnet
