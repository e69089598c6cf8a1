// A search of frontier.h with gradients. Its trees are deep and its simulations many, so the
// networks run again only at some moments, and only on the nodes that have changed since the last.
#pragma once

#include <vector>

#include "mctsnet/trace.h"

namespace mctsnet {

struct FrontierTrace {
  /// The F frontiers that were noted, each the open moves of one tree at one moment.
  std::vector<std::vector<Step>> frontiers;
  /// [F, the widest]: each move's sum of π's scores from the root, padded with kLogOfZero.
  Tensor sums;
  /// The readout of each node that had changed, as if it were a root: R = 1.
  Answers answers;
  std::vector<NodeId> answered;
  /// As the search left it.
  Forest forest;
  /// By tree.
  std::vector<SearchGraph::Effort> efforts{};
  int solved = 0;
};

/// Notes the frontiers once `first`, `first + every` and so on simulations are done. The tower gets
/// no gradient.
FrontierTrace trace_frontiers(MctsNet& net, const Game& model, const States& roots,
                              const TraceSettings& settings, int first, int every);

}  // namespace mctsnet
