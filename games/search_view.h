// A search in progress, learned or classic, as it shows itself to whoever watches it.
#pragma once

#include <optional>
#include <vector>

#include "games/search_graph.h"

namespace mctsnet {

/// A tree for each turn that the agent was given. Looking changes nothing in the search.
class SearchView {
 public:
  virtual ~SearchView() = default;

  virtual const SearchGraph& graph() const = 0;
  const Forest& forest() const { return graph().forest(); }
  NodeId root(int tree) const { return forest().roots()[tree]; }
  /// Where the last simulation ended, or the root before the first.
  NodeId leaf(int tree) const { return forest().path(tree).leaf; }

  /// What the agent would answer if it stopped now.
  virtual Decision decision(int tree) = 0;
  /// The returns that it expects from the node on. Empty if it has no opinion.
  virtual std::optional<PlayerValues> values(NodeId node) = 0;
  /// For each edge of a turn: a learned search's π, or a classic one's prior.
  virtual std::vector<float> descent_policy(NodeId turn) = 0;
  /// Empty in a classic search.
  virtual std::vector<float> memory(NodeId /*node*/) { return {}; }
};

}  // namespace mctsnet
