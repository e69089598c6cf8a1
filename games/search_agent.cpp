#include "games/search_agent.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "core/interrupt.h"
#include "games/clock.h"
#include "games/line.h"
#include "games/state_bytes.h"

namespace mctsnet {
namespace {

/// Simulations that end in a loop or a finished game need no call, and must not go on for ever.
constexpr int kSimulationsForCall = 4;
constexpr int kSpareSimulations = 32;

/// Those that are left, at the rate so far.
int simulations_within(double seconds, int done, const Stopwatch& watch) {
  const double spent = watch.seconds();
  const double left = seconds - spent;
  if (left <= 0) return 0;
  return static_cast<int>(std::min<double>(1 + (done * left / spent), Budget::kMaxSimulations));
}

class SearchAgent final : public Agent {
 public:
  SearchAgent(std::unique_ptr<Search> search, const Budget& budget)
      : search_(std::move(search)), graph_(search_->mutable_graph()), budget_(budget) {
    if (budget.clock) clocks_.emplace(graph_.spec(), *budget.clock);
  }

 private:
  std::vector<Decision> choose(const Turns& turns) override {
    if (proven_moves_.empty() || turns.watcher) return search(turns);
    std::vector<Decision> decisions(turns.size());
    Turns unproven{.seconds = turns.seconds};
    std::vector<int> places;
    for (int turn = 0; turn < turns.size(); ++turn) {
      if (follow_proof(turns, turn, decisions[turn])) continue;
      unproven.add(turns.positions[turn], turns.seeds[turn], turns.games[turn]);
      if (!turns.lines.empty()) unproven.lines.push_back(turns.lines[turn]);
      places.push_back(turn);
    }
    if (places.empty()) return decisions;
    for (auto place = places.begin(); Decision& decision : search(unproven))
      decisions[*place++] = std::move(decision);
    return decisions;
  }

  std::vector<Decision> search(const Turns& turns) {
    const Stopwatch watch;
    search_->plant(turns);
    for (int tree = 0; clocks_ && tree < turns.size(); ++tree)
      clocks_->begin_move(side_of(turns, tree), turns.lines.empty()
                                                    ? std::nullopt
                                                    : std::optional(turns.lines[tree]->ply()));
    for (int done = 0;; ++done) {
      const int unclocked = budget_.seconds
                                ? simulations_within(*budget_.seconds * turns.size(), done, watch)
                                : budget_.simulations - done;
      graph_.allow([&](int tree) {
        if (search_->is_exhausted(tree) || done >= Budget::kMaxSimulations) return 0;
        if (turns.seconds)
          return simulations_within(turns.seconds(done, search_->doubt(tree)), done, watch);
        return clocks_ ? calls_left(tree, side_of(turns, tree)) : unclocked;
      });
      if (turns.watcher) turns.watcher(*search_, done);
      if (graph_.searching().empty()) break;
      stop_if_interrupted();
      search_->simulate();
    }

    std::vector<Decision> decisions = search_->conclude();
    for (const ProvenMove& move : graph_.proofs().take_moves())
      proven_moves_[{turns.games[move.tree], move.hash}] = move;
    for (int tree = 0; tree < turns.size(); ++tree) {
      if (clocks_) clocks_->end_move(side_of(turns, tree), graph_.effort(tree).evaluations);
      if (graph_.settings().proving == Proving::kLines &&
          !follow_proof(turns, tree, decisions[tree]))
        avoid_proven_losses(search_->root(tree), decisions[tree]);
    }
    return decisions;
  }

  int calls_left(int tree, GameClocks::Side side) {
    const SearchGraph::Effort& effort = graph_.effort(tree);
    if (effort.simulations >= kSpareSimulations + (kSimulationsForCall * effort.evaluations))
      return 0;

    // A forced move is in no doubt, but a puzzle's search looks for the whole line.
    if (graph_.forest().node(search_->root(tree)).edge_count == 1 && !graph_.spec().is_puzzle)
      return 0;
    const double doubt = budget_.clock->focus == 0 ? 1 : search_->doubt(tree);

    return std::min(clocks_->allowance(side, doubt) - effort.evaluations, Budget::kMaxSimulations);
  }

  GameClocks::Side side_of(const Turns& turns, int tree) const {
    return {turns.games[tree], graph_.forest().node(search_->root(tree)).mover};
  }

  /// False if no move is proven there.
  bool follow_proof(const Turns& turns, int turn, Decision& decision) const {
    const StateView state = turns.positions[turn];
    const auto found = proven_moves_.find({turns.games[turn], hash_bytes(bytes_of(state))});
    if (found == proven_moves_.end()) return false;
    const Game& game = graph_.forest().model();
    const ProvenMove& move = found->second;
    decision.action = move.action;
    decision.policy.assign(game.spec().actions, 0);
    decision.policy[move.action] = 1;
    decision.values = move.values;
    decision.value_for_mover = move.values[game.mover(state)];
    decision.is_proven = true;
    if (decision.root_moves.empty()) {
      for (const Action action : game.legal_actions(state)) decision.root_moves.push_back({action});
    }
    std::ranges::find(decision.root_moves, move.action, &RootMove::action)->value_for_mover =
        decision.value_for_mover;
    return true;
  }

  void avoid_proven_losses(NodeId root, Decision& decision) const {
    const Node& node = graph_.forest().node(root);
    if (graph_.proofs().is_proven(root)) {  // Lost, whatever is played.
      decision.values = graph_.proofs().values(root);
      decision.value_for_mover = (*decision.values)[node.mover];
      return;
    }
    std::vector<float> kept(decision.policy.size());
    int losses = 0;
    for (EdgeId edge = node.first_edge; edge < node.end_edge(); ++edge) {
      const Action action = graph_.forest().edge(edge).action;
      if (graph_.proofs().is_loss({root, edge})) {
        ++losses;
      } else {  // The floor keeps a move whose share has underflowed.
        kept[action] = std::max(decision.policy[action], 1e-30F);
      }
    }
    if (losses == 0 || losses == node.edge_count) return;
    const float total = std::accumulate(kept.begin(), kept.end(), 0.0F);
    for (float& share : kept) share /= total;
    if (kept[decision.action] == 0)
      decision.action = static_cast<Action>(std::ranges::max_element(kept) - kept.begin());
    decision.policy = std::move(kept);
  }

  std::unique_ptr<Search> search_;
  SearchGraph& graph_;
  Budget budget_;
  std::optional<GameClocks> clocks_;
  /// By game and hash, so that no game gains from its batch mates.
  std::map<std::pair<int, std::uint64_t>, ProvenMove> proven_moves_;
};

}  // namespace

double Search::doubt(int tree) { return doubt_of(decision(tree), graph().spec()); }

std::vector<Decision> Search::conclude() {
  std::vector<Decision> decisions(forest().roots().size());
  for (int tree = 0; tree < std::ssize(decisions); ++tree) decisions[tree] = decision(tree);
  return decisions;
}

std::unique_ptr<Agent> make_search_agent(std::unique_ptr<Search> search, const Budget& budget) {
  return std::make_unique<SearchAgent>(std::move(search), budget);
}

}  // namespace mctsnet
