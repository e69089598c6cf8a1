// What every search has in common: the forest, its proofs, and what each tree has spent.
#pragma once

#include <functional>
#include <vector>

#include "games/forest.h"
#include "games/proofs.h"

namespace mctsnet {

struct GraphSettings {
  bool reuse_subtree = false;
  bool transpositions = false;
  Proving proving = Proving::kOff;
  /// If set, a descent stops at the first turn that lies so deep.
  std::optional<int> most_depth{};
};

class SearchGraph {
 public:
  /// Since the tree was planted.
  struct Effort {
    int simulations = 0;
    /// New turns, each of which a network or a rollout has to value.
    int evaluations = 0;
    /// The simulations that it may still have, as far as can be told.
    int budget_left = 0;
  };

  explicit SearchGraph(const Game& model, const GraphSettings& settings = {})
      : settings_(settings),
        forest_(model, settings.transpositions),
        proofs_(forest_, settings.proving) {}
  // The proofs point at the forest.
  SearchGraph(const SearchGraph&) = delete;
  SearchGraph& operator=(const SearchGraph&) = delete;

  const GraphSettings& settings() const { return settings_; }
  const GameSpec& spec() const { return forest_.model().spec(); }
  const Forest& forest() const { return forest_; }
  const Proofs& proofs() const { return proofs_; }
  Proofs& proofs() { return proofs_; }
  const Effort& effort(int tree) const { return efforts_[tree]; }
  /// The trees that have not stopped, ascending.
  const std::vector<int>& searching() const { return searching_; }

  /// The nodes from this one on were made by the last `plant` or `descend`.
  NodeId first_new() const { return first_new_; }
  /// The turns among those, in the order of their trees.
  const std::vector<NodeId>& new_turns() const { return new_turns_; }

  /// Whether a descent should take the edge: it is no proven loss, and no loop in a puzzle.
  bool is_open(Step step) const;
  /// The places of the turn's open edges, counted from 0; of all, if none is open.
  ActionList open_edges(NodeId turn) const;
  /// If not, every edge is open.
  bool can_close_edges() const {
    return settings_.proving != Proving::kOff || (settings_.transpositions && spec().is_puzzle);
  }

  void plant(const Turns& turns);
  /// Asks what is left of each searching tree's budget. With nothing, or with a proven line to
  /// follow, it stops for good.
  void allow(const std::function<int(int tree)>& budget_left);
  /// Forest::descend in the searching trees, which also stops at what is proven.
  void descend(const Forest::EdgeChoice& choose, const Forest::BeforeChoices& before = {});

 private:
  void note_new_turns();

  GraphSettings settings_;
  Forest forest_;
  Proofs proofs_;
  std::vector<Effort> efforts_;
  std::vector<int> searching_;
  NodeId first_new_ = 0;
  std::vector<NodeId> new_turns_;
};

}  // namespace mctsnet
