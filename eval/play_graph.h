// Everything that can happen in a game when some of its seats are taken by agents.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/thread_pool.h"
#include "games/agent.h"

namespace mctsnet {

/// How an agent's random choices are accounted for.
enum class AgentRandomness {
  /// It plays each move with the probability that Decision::policy gives. That is so of `random`,
  /// `perfect` and `minimax`, but not of an agent that plays its policy's favourite.
  kPolicy,
  /// It has one seed for each position, and so one move. This suits every agent, but the result
  /// holds for that seed alone.
  kFixedSeed,
};

/// "policy" or "fixed_seed".
const char* name_of(AgentRandomness randomness);

struct EnumerationSettings {
  /// A game that has more, whoever plays it, is refused before any agent is asked. A position
  /// counts again for each other ply or sum of rewards with which it is reached.
  int max_positions = 1'000'000;
  /// Positions decided together. Each is from a new game to the agent, so it has no tree to reuse.
  int batch = 256;
  std::uint64_t seed = 0;
};

namespace detail {

struct PlayGraph {
  struct Edge {
    Action action = 0;
    int child = 0;
    /// 1 at a free node.
    double probability = 0;
  };

  struct Node {
    int first_edge = 0;
    int edge_count = 0;
    /// Whether the mover's seat has no agent.
    bool is_free = false;
    /// Discounted, from the start to here.
    PlayerValues returns{};
  };

  std::span<const Edge> edges_of(int node) const {
    return std::span(edges).subspan(nodes[node].first_edge, nodes[node].edge_count);
  }

  /// The start is first, and every node comes before its children.
  std::vector<Node> nodes;
  std::vector<Edge> edges;
  /// Of the agents' decisions.
  Cost cost;
};

/// Throws InputError if the game is too large, without the expense of asking an agent.
void check_enumerable(const Game& game, const EnumerationSettings& settings, ThreadPool& pool);

/// `seats` has an agent for each seat, or null where every move is to be followed.
PlayGraph build_play_graph(const Game& game, std::span<const AgentFactory> seats,
                           AgentRandomness randomness, const EnumerationSettings& settings,
                           ThreadPool& pool);

}  // namespace detail
}  // namespace mctsnet
