// What UCT, PUCT, Gumbel and best-first search share: a tree for each turn, all grown in step so
// that their new positions go to the evaluator together. Each says only which edge to take, and
// which move to play.
#pragma once

#include <span>
#include <vector>

#include "baselines/search_statistics.h"
#include "games/evaluator.h"
#include "games/search_agent.h"

namespace mctsnet::detail {

class ClassicSearch : public Search {
 public:
  struct Options {
    GraphSettings graph;
    /// If not, priors are uniform whatever the evaluator says.
    bool uses_priors = true;
  };

  ClassicSearch(GamePtr game, EvaluatorPtr evaluator, const Options& options);

  const SearchGraph& graph() const final { return graph_; }
  SearchGraph& mutable_graph() final { return graph_; }
  void plant(const Turns& turns) override;
  void simulate() override;
  Decision decision(int tree) final;
  std::optional<PlayerValues> values(NodeId node) final { return statistics_.values(node); }
  std::vector<float> descent_policy(NodeId turn) final;

 protected:
  struct Tree {
    Rng rng;
    ValueRange range;
  };

  /// Which edge of the turn a simulation takes, counted from 0. Chance is sampled for it.
  virtual int select(int tree, NodeId turn) = 0;
  /// Without the search's own cost. Asking changes nothing.
  virtual Decision answer(int tree) = 0;

  const GameSpec& spec() const { return game_->spec(); }
  const SearchStatistics& statistics() const { return statistics_; }
  std::span<float> root_priors(int tree) { return statistics_.priors(root(tree)); }
  Tree& own(int tree) { return trees_[tree]; }

  /// Gives the least score there is to each edge of the turn that is not open.
  template <class Score>
  void close_edges(NodeId turn, std::span<Score> scores) const {
    const ActionList open = graph_.open_edges(turn);
    for (int place = 0; open.size() < std::ssize(scores) && place < std::ssize(scores); ++place) {
      if (!open.contains(place)) scores[place] = -std::numeric_limits<Score>::infinity();
    }
  }

 private:
  /// And backs their values up.
  void evaluate_new_turns();
  void set_priors(NodeId node, std::span<const float> by_action);

  GamePtr game_;
  EvaluatorPtr evaluator_;
  Options options_;
  SearchGraph graph_;
  SearchStatistics statistics_;
  std::vector<Tree> trees_;

  // Kept between simulations, which would otherwise spend their time allocating.
  std::vector<std::uint64_t> seeds_;
  States positions_;
  Evaluations evaluations_;
};

}  // namespace mctsnet::detail
