#include "eval/play_graph.h"

#include <algorithm>
#include <numeric>
#include <string>
#include <unordered_map>
#include <utility>

#include "core/interrupt.h"
#include "core/progress.h"
#include "games/state_bytes.h"

namespace mctsnet {

const char* name_of(AgentRandomness randomness) {
  return randomness == AgentRandomness::kPolicy ? "policy" : "fixed_seed";
}

namespace detail {
namespace {

/// For the states of one ply. Only games with very large states meet it first.
constexpr std::size_t kMostMegabytes = 256;

/// The probability of each of `legal`.
std::vector<double> move_distribution(const Decision& decision, const ActionList& legal,
                                      AgentRandomness randomness) {
  check(legal.contains(decision.action), "an agent plays a legal move");
  const bool by_policy = randomness == AgentRandomness::kPolicy;
  check(!by_policy || (std::ssize(decision.policy) > legal[legal.size() - 1] &&
                       decision.policy[decision.action] > 0),
        "an agent draws its move from its policy");
  std::vector<double> shares;
  for (const Action action : legal) {
    shares.push_back(by_policy ? decision.policy[action] : action == decision.action ? 1 : 0);
  }
  // Three floats of a third do not sum to 1.
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& share : shares) share /= total;
  return shares;
}

/// Works a ply at a time, so that agents get large batches and only two plies' states are held.
class Builder {
 public:
  Builder(const Game& game, std::span<const AgentFactory> seats, AgentRandomness randomness,
          const EnumerationSettings& settings, ThreadPool& pool)
      : game_(game), seats_(seats), randomness_(randomness), settings_(settings), pool_(pool) {}

  PlayGraph build() && {
    find_or_add(game_.start(), {});
    float weight = 1;
    for (int ply = 0; !next_states_.empty(); ++ply, weight *= game_.spec().discount) {
      check(ply <= game_.spec().max_plies, "a game ends within its max_plies");
      const States states = std::exchange(next_states_, {});
      next_nodes_.clear();
      const int first_node = static_cast<int>(graph_.nodes.size()) - states.size();
      std::vector<std::vector<double>> distributions(states.size());
      for (int seat = 0; seat < std::ssize(seats_); ++seat) {
        if (seats_[seat]) ask(seat, ply, states, distributions);
      }
      for (int index = 0; index < states.size(); ++index) {
        expand(first_node + index, states[index], std::move(distributions[index]), weight);
      }
    }
    return std::move(graph_);
  }

 private:
  /// Fills in the distributions of the states in which `seat` moves.
  void ask(int seat, int ply, const States& states,
           std::vector<std::vector<double>>& distributions) {
    std::vector<int> asked;
    for (int index = 0; index < states.size(); ++index) {
      if (!game_.is_over(states[index]) && game_.mover(states[index]) == seat) {
        asked.push_back(index);
      }
    }
    if (asked.empty()) return;

    std::vector<Cost> costs(asked.size());
    Progress progress(fmt::format("deciding ply {}", ply), std::ssize(asked));
    for_each_span(pool_, static_cast<int>(asked.size()), settings_.batch, [&](Span span) {
      Turns turns;
      for (int turn = span.begin; turn < span.end; ++turn) {
        const StateView state = states[asked[turn]];
        turns.add(state, derive_seed(settings_.seed, "position", {game_.key(state)}), turn);
      }
      const std::vector<Decision> decisions = seats_[seat]()->decide(turns);
      for (int turn = span.begin; turn < span.end; ++turn) {
        const Decision& decision = decisions[turn - span.begin];
        distributions[asked[turn]] =
            move_distribution(decision, game_.legal_actions(states[asked[turn]]), randomness_);
        costs[turn] = decision.cost;
      }
      progress.advance(span.size());
    });
    for (const Cost& cost : costs) graph_.cost += cost;
  }

  void expand(int node, StateView state, std::vector<double> distribution, float weight) {
    stop_if_interrupted();
    const ActionList legal = game_.legal_actions(state);
    if (legal.empty()) return;
    if (game_.mover(state) == kChance) distribution = chance_distribution(game_, state);
    const bool is_free = distribution.empty();
    graph_.nodes[node].is_free = is_free;
    graph_.nodes[node].first_edge = static_cast<int>(graph_.edges.size());
    for (int move = 0; move < legal.size(); ++move) {
      const double probability = is_free ? 1 : distribution[move];
      if (probability == 0) continue;
      State next = copy_of(state);
      const PlayerValues rewards = game_.play(next, legal[move]);
      const int child = find_or_add(next, graph_.nodes[node].returns + (weight * rewards));
      graph_.edges.push_back({.action = legal[move], .child = child, .probability = probability});
      ++graph_.nodes[node].edge_count;
    }
  }

  /// Lines merge on the whole state, since Game::key leaves out history that rules and agents can
  /// see, and on the rewards so far, since those decide who has won.
  int find_or_add(StateView state, const PlayerValues& returns) {
    std::string identity(bytes_of(state));
    identity += bytes_of(std::as_bytes(std::span(returns.data(), returns.size())));
    const auto [entry, is_new] = next_nodes_.try_emplace(std::move(identity), graph_.nodes.size());
    if (!is_new) return entry->second;

    if (std::ssize(graph_.nodes) >= settings_.max_positions) {
      throw InputError("{} is too large to go through: it has more than max_positions={}",
                       game_.spec().identity(), settings_.max_positions);
    }
    if (next_nodes_.size() * state.size() > kMostMegabytes << 20) {
      throw InputError("{} is too large to go through: one ply's positions take more than {} MB",
                       game_.spec().identity(), kMostMegabytes);
    }
    graph_.nodes.push_back({.returns = returns});
    next_states_.push_back(state);
    return entry->second;
  }

  const Game& game_;
  std::span<const AgentFactory> seats_;
  AgentRandomness randomness_;
  EnumerationSettings settings_;
  ThreadPool& pool_;
  PlayGraph graph_;
  States next_states_;
  std::unordered_map<std::string, int> next_nodes_;
};

}  // namespace

void check_enumerable(const Game& game, const EnumerationSettings& settings, ThreadPool& pool) {
  const std::vector<AgentFactory> nobody(game.spec().players);
  build_play_graph(game, nobody, AgentRandomness::kPolicy, settings, pool);
}

PlayGraph build_play_graph(const Game& game, std::span<const AgentFactory> seats,
                           AgentRandomness randomness, const EnumerationSettings& settings,
                           ThreadPool& pool) {
  check(std::ssize(seats) == game.spec().players, "every seat is accounted for");
  return Builder(game, seats, randomness, settings, pool).build();
}

}  // namespace detail
}  // namespace mctsnet
