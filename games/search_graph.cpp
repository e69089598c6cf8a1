#include "games/search_graph.h"

#include <numeric>

namespace mctsnet {

bool SearchGraph::is_open(Step step) const {
  return !(spec().is_puzzle && forest_.closes_loop(step.edge)) && !proofs_.is_loss(step);
}

ActionList SearchGraph::open_edges(NodeId turn) const {
  const Node& node = forest_.node(turn);
  ActionList places;
  for (int place = 0; place < node.edge_count; ++place) {
    if (is_open({turn, node.first_edge + place})) places.push_back(place);
  }
  if (!places.empty()) return places;
  for (int place = 0; place < node.edge_count; ++place) places.push_back(place);
  return places;
}

void SearchGraph::plant(const Turns& turns) {
  if (!settings_.reuse_subtree) proofs_.clear();
  first_new_ = settings_.reuse_subtree ? forest_.size() : 0;
  forest_.plant(turns, settings_.reuse_subtree);
  efforts_.assign(turns.size(), {});
  searching_.resize(turns.size());
  std::iota(searching_.begin(), searching_.end(), 0);
  note_new_turns();
}

void SearchGraph::allow(const std::function<int(int tree)>& budget_left) {
  std::erase_if(searching_, [&](int tree) {
    const bool is_settled =
        settings_.proving == Proving::kLines && proofs_.is_proven(forest_.roots()[tree]);
    efforts_[tree].budget_left = is_settled ? 0 : std::max(budget_left(tree), 0);
    return efforts_[tree].budget_left == 0;
  });
}

void SearchGraph::descend(const Forest::EdgeChoice& choose, const Forest::BeforeChoices& before) {
  first_new_ = forest_.size();
  const Forest::EdgeChoice unless_stopped = [&](int tree, NodeId id) {
    const Node& node = forest_.node(id);
    const bool is_deepest =
        settings_.most_depth && node.depth >= *settings_.most_depth && node.is_turn();
    return is_deepest || proofs_.is_proven(id) ? kNone : choose(tree, id);
  };
  const bool can_stop = settings_.most_depth || settings_.proving != Proving::kOff;
  forest_.descend(searching_, can_stop ? unless_stopped : choose, before);
  for (const int tree : searching_) ++efforts_[tree].simulations;
  note_new_turns();
}

void SearchGraph::note_new_turns() {
  new_turns_.clear();
  for (const int tree : searching_) {
    const Path& path = forest_.path(tree);
    if (!path.is_new || !forest_.node(path.leaf).is_turn()) continue;
    new_turns_.push_back(path.leaf);
    ++efforts_[tree].evaluations;
  }
}

}  // namespace mctsnet
