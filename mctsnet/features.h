// The facts of facts.h as tensors.
#pragma once

#include <vector>

#include "mctsnet/facts.h"
#include "mctsnet/network.h"

namespace mctsnet::detail {

/// Collects edges on the host, to become tensors in one piece.
class EdgeFeatures {
 public:
  explicit EdgeFeatures(const Shapes& shapes) : shapes_(shapes) {}

  void add(const EdgeFacts& edge);
  /// `log_prior` is [E]: that of each edge's action.
  Edges to_edges(const Tensor& log_prior) const;

 private:
  Shapes shapes_;
  std::vector<float> transitions_;
  std::vector<float> visits_;
};

/// Collects nodes in which nobody is to move.
class OutcomeFeatures {
 public:
  explicit OutcomeFeatures(const GameSpec& spec) : spec_(&spec) {}

  /// One that the last descent made.
  void add(const Forest& forest, NodeId node);
  /// To [N, H].
  Tensor embed(MctsNet& net) const;

 private:
  const GameSpec* spec_;
  std::vector<float> features_;
};

/// `rows` are [2K, H]: the memories of each one's root and line in turn.
RootContext context_of(std::span<const ContextFacts> facts, const Tensor& rows);

}  // namespace mctsnet::detail
