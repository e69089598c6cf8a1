#include "baselines/best_first.h"

#include <cmath>
#include <queue>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "baselines/classic_search.h"
#include "baselines/root_decision.h"

namespace mctsnet {
namespace {

class BestFirstSearch final : public detail::ClassicSearch {
 public:
  BestFirstSearch(GamePtr game, EvaluatorPtr evaluator, const BestFirstSettings& settings)
      : ClassicSearch(std::move(game), std::move(evaluator),
                      {.graph = {.proving = Proving::kLines}}),
        settings_(settings) {}

  void plant(const Turns& turns) override {
    ClassicSearch::plant(turns);
    frontiers_.assign(turns.size(), {});
    arrivals_.assign(forest().size(), {});
    for (int tree = 0; tree < turns.size(); ++tree) {
      frontiers_[tree].depth_of_key[forest().model().key(turns.positions[tree])] = 0;
      extend(frontiers_[tree], root(tree));
    }
  }

  void simulate() override {
    for (const int tree : graph().searching()) {
      Frontier& frontier = frontiers_[tree];
      frontier.route.clear();
      for (Step step = frontier.moves.top().step; step.parent != kNone;
           step = arrivals_[step.parent].step)
        frontier.route.push_back(step.edge);
    }
    ClassicSearch::simulate();
    arrivals_.resize(forest().size());
    for (const int tree : graph().searching()) {
      Frontier& frontier = frontiers_[tree];
      const Move& taken = arrivals_[leaf(tree)] = frontier.moves.top();
      frontier.moves.pop();
      frontier.depth_of_key[taken.key] = taken.depth;
      extend(frontier, leaf(tree));
    }
  }

  bool is_exhausted(int tree) const override { return frontiers_[tree].moves.empty(); }

 private:
  /// A known position is worth opening again only by a shorter way, and when all else has failed:
  /// the steps may have run out below it.
  enum class Urgency { kSolves, kNew, kShortcut };

  struct Move {
    Urgency urgency = Urgency::kNew;
    double cost = 0;
    Step step;
    /// Of where it leads.
    std::uint64_t key = 0;
    int depth = 0;
    double log_prior = 0;

    bool operator>(const Move& other) const {
      return std::tie(urgency, cost, step.edge) >
             std::tie(other.urgency, other.cost, other.step.edge);
    }
  };

  struct Frontier {
    std::priority_queue<Move, std::vector<Move>, std::greater<>> moves;
    std::unordered_map<std::uint64_t, int> depth_of_key;
    /// The edges that this simulation has yet to take, the last first.
    std::vector<EdgeId> route;
  };

  /// Adds the node's moves, and leaves on top one that is worth a call.
  void extend(Frontier& frontier, NodeId id) {
    constexpr double kLeast = 1e-6;
    const Game& game = forest().model();
    const Node& node = forest().node(id);
    const double value = statistics().evaluation_for_mover(id) / spec().max_return;
    for (EdgeId edge = node.first_edge; edge < node.end_edge(); ++edge) {
      const State next = after(game, forest().state(id), forest().edge(edge).action);
      if (game.is_over(next) && !game.is_solved(next)) continue;
      if (!game.is_over(next) && game.mover(next) == kChance)
        throw InputError("best_first cannot search a puzzle with chance");
      Move move{.urgency = game.is_over(next) ? Urgency::kSolves : Urgency::kNew,
                .step = {id, edge},
                .key = game.key(next),
                .depth = arrivals_[id].depth + 1,
                .log_prior = arrivals_[id].log_prior +
                             std::log(std::max<double>(statistics().prior(edge), kLeast))};
      move.cost = std::log(move.depth) - (settings_.prior_weight * move.log_prior) -
                  (settings_.value_weight * std::log(std::max(value, kLeast)));
      frontier.moves.push(move);
    }

    while (!frontier.moves.empty()) {
      Move move = frontier.moves.top();
      const auto known = frontier.depth_of_key.find(move.key);
      if (known == frontier.depth_of_key.end()) return;
      const bool is_shorter = move.depth < known->second;
      if (is_shorter && move.urgency == Urgency::kShortcut) return;
      frontier.moves.pop();
      move.urgency = Urgency::kShortcut;
      if (is_shorter) frontier.moves.push(move);
    }
  }

  int select(int tree, NodeId turn) override {
    std::vector<EdgeId>& route = frontiers_[tree].route;
    const EdgeId edge = route.back();
    route.pop_back();
    return edge - forest().node(turn).first_edge;
  }

  /// Without a solution, the move below which it has searched most.
  Decision answer(int tree) override {
    Rng rng = own(tree).rng;
    return detail::decide_at_root(spec(), statistics(), root(tree), {}, nullptr, rng);
  }

  BestFirstSettings settings_;
  std::vector<Frontier> frontiers_;
  /// For each node, the move that made it.
  std::vector<Move> arrivals_;
};

}  // namespace

void check_best_first_fits(const GameSpec& spec) {
  if (!spec.is_puzzle) throw InputError("best_first searches puzzles, and {} is none", spec.name);
}

std::unique_ptr<Agent> make_best_first(GamePtr game, EvaluatorPtr evaluator,
                                       const BestFirstSettings& settings) {
  check_best_first_fits(game->spec());
  const Clock all_at_once{.calls = settings.calls, .pace = Clock::kMaxPace, .focus = 0};
  return make_search_agent(
      std::make_unique<BestFirstSearch>(std::move(game), std::move(evaluator), settings),
      {.clock = all_at_once});
}

}  // namespace mctsnet
