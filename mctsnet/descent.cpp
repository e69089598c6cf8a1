#include "mctsnet/descent.h"

#include <algorithm>
#include <cmath>

namespace mctsnet::detail {

int draw_edge(const SearchGraph& graph, PathChooser& chooser, NodeId turn,
              std::span<const double> log_policy) {
  const int tree = graph.forest().node(turn).tree;
  if (!graph.can_close_edges()) return chooser.choose(tree, log_policy, false);
  const ActionList open = graph.open_edges(turn);
  std::vector<double> of_open;
  for (const int place : open) of_open.push_back(log_policy[place]);
  const double greatest = std::ranges::max(of_open);
  double total = 0;
  for (const double logarithm : of_open) total += std::exp(logarithm - greatest);
  for (double& logarithm : of_open) logarithm -= greatest + std::log(total);
  return open[chooser.choose(tree, of_open, false)];
}

}  // namespace mctsnet::detail
