// MCTSnet's search as an agent drives it, on LibTorch (search.cpp) or on Eigen (packed_search.cpp).
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "games/search_graph.h"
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

  /// Starts a tree for each turn.
  virtual void plant(const Turns& turns) = 0;
  /// One simulation in each tree that is searching.
  virtual void simulate(PathChooser& chooser) = 0;
  /// The same, with `choose` in place of π.
  virtual void follow(const Forest::EdgeChoice& choose) = 0;
  virtual TurnAnswers answer(std::span<const NodeId> turns) = 0;
  /// The readout's, if it has one.
  virtual std::optional<float> log_doubt(NodeId turn) = 0;
  /// π's, for each of the turn's edges.
  virtual std::vector<double> log_policy(NodeId turn) = 0;
  /// [turns, A]: π's logits, were each turn a root. Those of illegal actions mean nothing.
  virtual std::vector<float> scores(std::span<const NodeId> turns) = 0;
  /// [H]
  virtual std::vector<float> memory(NodeId node) const = 0;

  virtual SearchGraph& graph() = 0;
  const Forest& forest() { return graph().forest(); }
  const std::vector<NodeId>& roots() { return forest().roots(); }
};

struct Embedded;
struct MctsNet;
class PackedMctsNet;

/// Stands in for a search's own tower and ε.
using Embedder = std::function<Embedded(const States& turns)>;

/// The search on Eigen also lends its steps to one whose β or π has no copy there.
class EigenSearch : public LearnedSearch {
 public:
  /// The new nodes, after a descent.
  virtual void embed() = 0;
  /// The last paths.
  virtual void back_up() = 0;
  virtual std::span<float> memory_row(NodeId node) = 0;
  virtual std::span<const float> log_prior_row(NodeId node) const = 0;
};

/// `model` is what the search plans in. It and the networks must outlive the search.
std::unique_ptr<EigenSearch> make_search(const PackedMctsNet& net, const Game& model,
                                         const GraphSettings& settings, Embedder embedder = {});
/// Whatever `copy` has of the network, if there is one, runs on Eigen.
std::unique_ptr<LearnedSearch> make_search(MctsNet& net, const Game& model,
                                           const GraphSettings& settings,
                                           const PackedMctsNet* copy = nullptr,
                                           Embedder embedder = {});

}  // namespace mctsnet
