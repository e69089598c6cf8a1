// The one loop of every search: it spends the budget, shows the watcher and follows proven lines.
#pragma once

#include <memory>
#include <vector>

#include "games/search_view.h"

namespace mctsnet {

class Search : public SearchView {
 public:
  virtual SearchGraph& mutable_graph() = 0;
  /// A tree for each turn, with its root evaluated.
  virtual void plant(const Turns& turns) = 0;
  /// One simulation in each tree that is searching.
  virtual void simulate() = 0;
  /// The answer of every tree.
  virtual std::vector<Decision> conclude();

  /// For the clock: see doubt_of.
  virtual double doubt(int tree);
  virtual bool is_exhausted(int /*tree*/) const { return false; }
};

std::unique_ptr<Agent> make_search_agent(std::unique_ptr<Search> search, const Budget& budget);

}  // namespace mctsnet
