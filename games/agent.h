// Whatever picks moves.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "core/stopwatch.h"
#include "games/game.h"

namespace mctsnet {

struct Line;
class SearchView;

/// Called once the roots are evaluated, with 0, and after each simulation with their number.
using SearchWatcher = std::function<void(SearchView& view, int simulations)>;

/// Positions from different games, with a player to move in each.
struct Turns {
  States positions;
  /// All that is random about a decision comes from its seed.
  std::vector<std::uint64_t> seeds;
  /// Which game each position is from, for an agent that keeps a tree, a proof or a clock.
  std::vector<int> games;
  /// How each position was reached, for an agent that has to be told. Empty if that is not known.
  std::vector<const Line*> lines;
  /// May be empty. Only a search that grows a tree calls it.
  SearchWatcher watcher;
  /// If set, it replaces a search's own budget: the seconds that it may take in all, after so many
  /// simulations and in such doubt (see clock.h).
  std::function<double(int simulations, double doubt)> seconds;

  int size() const { return positions.size(); }
  void add(StateView position, std::uint64_t seed, int game) {
    positions.push_back(position);
    seeds.push_back(seed);
    games.push_back(game);
  }
};

struct Cost {
  std::int64_t moves = 0;
  std::int64_t simulations = 0;
  /// Positions that a network evaluated.
  std::int64_t network_calls = 0;
  /// Unfinished positions that minimax entered below the root.
  std::int64_t nodes = 0;
  /// Times that alpha-beta's window closed.
  std::int64_t cutoffs = 0;
  /// Of one thread.
  double seconds = 0;

  Cost& operator+=(const Cost& other);
};

/// What a search found out about one of the root's moves.
struct RootMove {
  Action action = 0;
  /// 0 from a search that counts none.
  int visits = 0;
  /// The mean of its visits, or its minimax score. Empty if the move was never tried.
  std::optional<float> value_for_mover;
};

struct Decision {
  Action action = 0;
  /// [actions]: the agent's preference, summing to 1.
  std::vector<float> policy;
  /// Empty if the agent has no opinion.
  std::optional<float> value_for_mover;
  /// By seat, from an agent that has an opinion on every player.
  std::optional<PlayerValues> values;
  /// Every legal move, ascending. Empty from an agent that does not search.
  std::vector<RootMove> root_moves;
  Cost cost;
  /// Only an outside engine does. `action` is then a legal move, but not its choice.
  bool resigns = false;
  /// Whether finished games show that the move makes sure of `values`.
  bool is_proven = false;
};

void carry(auto& wire, Decision& decision) {
  auto& [action, policy, value_for_mover, values, root_moves, cost, resigns, is_proven] = decision;
  wire(action, policy, value_for_mover, values, root_moves, cost, resigns, is_proven);
}

/// Serves one thread. It batches across games, never inside one tree, which would change the
/// search.
class Agent {
 public:
  virtual ~Agent() = default;

  /// A decision for each turn, in order, each charged an equal share of the time.
  std::vector<Decision> decide(const Turns& turns);

  /// If so, it is slow when games take turns, and the arena gives it one at a time.
  virtual bool has_one_board() const { return false; }

 private:
  /// Fills in everything but the cost's moves and seconds.
  virtual std::vector<Decision> choose(const Turns& turns) = 0;
};

/// Makes a fresh agent for each batch of games. Safe to call from several threads.
using AgentFactory = std::function<std::unique_ptr<Agent>()>;

/// Network calls for one side's whole game. Once they are spent, a move gets its root's own
/// evaluation and no more. In a search without a network, each valued position counts as a call.
struct Clock {
  static constexpr int kMaxCalls = 100'000'000;
  static constexpr double kMaxPace = 1000;

  int calls = 0;
  /// A move in usual doubt gets this many times an even share of what is left.
  double pace = 1.8;
  /// The power of the doubt in that. At 0 the search never stops early, nor thinks longer.
  double focus = 1;
};

/// How long a search goes on.
struct Budget {
  static constexpr int kMaxSimulations = 1'000'000;

  /// Not counting the root's own evaluation.
  int simulations = 0;
  /// If set, it replaces `simulations`: a batch of n positions gets n times this long.
  std::optional<double> seconds{};
  /// If set, it replaces both.
  std::optional<Clock> clock{};

  bool counts_simulations() const { return !seconds && !clock; }
};

/// A decision drawn uniformly from `actions`.
Decision decide_uniformly(const GameSpec& spec, const std::vector<Action>& actions, Rng& rng);

}  // namespace mctsnet
