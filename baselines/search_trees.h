// What UCT, PUCT and Gumbel search share: a tree for each turn, all grown in step so that their new
// positions go to the evaluator together.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "baselines/search_statistics.h"
#include "games/agent.h"
#include "games/evaluator.h"

namespace mctsnet::detail {

class SearchTrees {
 public:
  struct Options {
    bool reuse_subtree = false;
    /// Whether to prove won and lost nodes, and stop at them.
    bool proves_outcomes = false;
    /// If not, priors are uniform whatever the evaluator says.
    bool uses_priors = true;
  };

  struct Tree {
    Rng rng;
    ValueRange range;
    /// Simulations and network calls since it was planted.
    Cost cost;
  };

  SearchTrees(GamePtr game, EvaluatorPtr evaluator, const Options& options);
  // The statistics point at the forest.
  SearchTrees(const SearchTrees&) = delete;
  SearchTrees& operator=(const SearchTrees&) = delete;

  const GameSpec& spec() const { return game_->spec(); }
  const Forest& forest() const { return forest_; }
  const SearchStatistics& statistics() const { return statistics_; }
  NodeId root(int tree) const { return roots_[tree]; }
  std::span<float> root_priors(int tree) { return statistics_.priors(roots_[tree]); }
  Tree& operator[](int tree) { return trees_[tree]; }

  /// A tree for each turn, with its root evaluated.
  void plant(const Turns& turns);

  /// Shows the trees to the turns' watcher, if there is one. `decide(tree)` is the agent's answer.
  void show(const Turns& turns, int simulations, const std::function<Decision(int)>& decide);

  /// One simulation in each tree. `choose(tree, node)` says which edge of a turn it takes, counted
  /// from 0. Chance is sampled by its probabilities.
  template <class Choose>
  void simulate(const Choose& choose) {
    const NodeId first_new = forest_.size();
    const auto step = [&](int tree, NodeId node) -> int {
      if (forest_.node(node).is_chance()) {
        return trees_[tree].rng.sample(chance_distribution(*game_, forest_.state(node)));
      }
      return statistics_.is_proven(node) ? kNone : choose(tree, node);
    };
    back_up(forest_.descend(roots_, step), first_new);
  }

 private:
  void back_up(std::span<const NodeId> leaves, NodeId first_new);
  /// The values of each tree's leaf: the evaluator's at a new turn, otherwise the exact ones.
  const std::vector<PlayerValues>& evaluate(std::span<const NodeId> leaves, NodeId first_new);
  void set_priors(NodeId node, std::span<const float> by_action);

  GamePtr game_;
  EvaluatorPtr evaluator_;
  Options options_;
  Forest forest_;
  SearchStatistics statistics_;
  std::vector<NodeId> roots_;
  std::vector<Tree> trees_;

  /// Kept between simulations, which would otherwise spend their time allocating.
  struct Question {
    std::vector<PlayerValues> values;
    std::vector<int> asking;
    std::vector<std::uint64_t> seeds;
    States positions;
    Evaluations evaluations;
  } question_;
};

}  // namespace mctsnet::detail
