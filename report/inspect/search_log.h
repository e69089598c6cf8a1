// All that happened in one search, simulation by simulation.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "eval/accuracy.h"
#include "games/line.h"
#include "games/search_view.h"

namespace mctsnet {

struct SearchLog {
  /// The first is the root, and each comes after its parent.
  struct TreeNode {
    int parent = kNone;
    /// The move or outcome that led here.
    Action action = kNone;
    /// In a graph, the node that first stood for this position, if that is another.
    int same_as = kNone;
    /// The one that made it.
    int simulation = 0;
    /// A player, or kChance. Meaningless without `actions`.
    int mover = 0;
    /// None once the game is over.
    std::vector<Action> actions;
    PlayerValues rewards{};
    /// The exact returns from here on, once `solve_tree` has found them.
    std::optional<PlayerValues> exact;
  };

  /// A node as a simulation left it.
  struct Update {
    int node = 0;
    int visits = 0;
    std::optional<PlayerValues> values;
    std::vector<float> descent_policy;
    std::vector<float> memory;
  };

  struct Step {
    int simulations = 0;
    bool is_proven = false;
    Decision decision;
    /// From the root to the leaf.
    std::vector<Update> path;
  };

  Decision decision;
  std::vector<TreeNode> nodes;
  /// From the root's own evaluation on. None from an agent that grows no tree.
  std::vector<Step> steps;
};

enum class LogDetail {
  /// Only the steps that changed the choice, without nodes or paths.
  kChoices,
  kEverything,
};

/// The decisions are those of `decide_all`.
std::vector<SearchLog> log_searches(const AgentFactory& agent, std::span<const Line> lines,
                                    LogDetail detail, const DecisionSettings& deciding,
                                    ThreadPool& pool);

/// Each node's position by the true rules. Empty for one that only a world model could reach.
std::vector<State> true_states(const Game& game, StateView root, const SearchLog& log);

/// Fills in `exact`, from the root down, until the solver first reaches a limit or `seconds` are
/// up.
void solve_tree(const Game& game, StateView root, Solver& solver, SearchLog& log,
                double seconds = SolverLimits().seconds);

/// For the root's mover: the rewards on the way to `node`, and `onward` from there.
float value_at_root(const GameSpec& spec, const SearchLog& log, int node, PlayerValues onward);

}  // namespace mctsnet
