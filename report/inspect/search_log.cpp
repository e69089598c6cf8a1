#include "report/inspect/search_log.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "core/progress.h"

namespace mctsnet {
namespace {

/// Writes the log of one tree.
class Scribe {
 public:
  Scribe(int tree, LogDetail detail, SearchLog& log) : tree_(tree), detail_(detail), log_(&log) {}

  void note(SearchView& view, int simulations) {
    SearchLog::Step step{.simulations = simulations, .decision = view.decision(tree_)};
    if (detail_ == LogDetail::kEverything) {
      step.path = path_of(view, simulations);
    } else if (simulations > 0 && log_->steps.back().decision.action == step.decision.action) {
      return;
    }
    step.decision.root_moves = {};
    log_->steps.push_back(std::move(step));
  }

 private:
  std::vector<SearchLog::Update> path_of(SearchView& view, int simulations) {
    const Forest& forest = view.forest();
    std::vector<NodeId> nodes;
    for (NodeId id = view.leaf(tree_); id != kNone; id = forest.node(id).parent) {
      nodes.push_back(id);
    }
    std::ranges::reverse(nodes);
    std::vector<SearchLog::Update> path;
    for (const NodeId id : nodes) {
      const Node& node = forest.node(id);
      const auto [entry, is_new] = index_of_.emplace(id, log_->nodes.size());
      if (is_new) {
        const ActionList actions = forest.actions(id);
        log_->nodes.push_back({.parent = path.empty() ? kNone : path.back().node,
                               .action = path.empty() ? kNone : forest.edge(node.edge).action,
                               .simulation = simulations,
                               .mover = node.mover,
                               .actions = {actions.begin(), actions.end()},
                               .rewards = node.rewards});
      }
      path.push_back(
          {.node = entry->second,
           .visits = node.visits,
           .values = view.values(id),
           .descent_policy = node.is_turn() ? view.descent_policy(id) : std::vector<float>(),
           .memory = view.memory(id)});
    }
    return path;
  }

  int tree_;
  LogDetail detail_;
  SearchLog* log_;
  std::unordered_map<NodeId, int> index_of_;
};

}  // namespace

std::vector<SearchLog> log_searches(const AgentFactory& agent, std::span<const Line> lines,
                                    LogDetail detail, const DecisionSettings& deciding,
                                    ThreadPool& pool) {
  States positions;
  for (const Line& line : lines) positions.push_back(line.state);
  std::vector<SearchLog> logs(lines.size());
  Progress progress(deciding.title, positions.size());
  for_each_span(pool, positions.size(), deciding.batch, [&](Span span) {
    Turns turns = turns_of(positions, span, deciding.seed);
    std::vector<Scribe> scribes;
    for (int index = span.begin; index < span.end; ++index) {
      turns.lines.push_back(&lines[index]);
      scribes.emplace_back(index - span.begin, detail, logs[index]);
    }
    turns.watcher = [&](SearchView& view, int simulations) {
      for (Scribe& scribe : scribes) scribe.note(view, simulations);
    };
    int index = span.begin;
    for (Decision& decision : agent()->decide(turns)) logs[index++].decision = std::move(decision);
    progress.advance(span.size());
  });
  return logs;
}

std::vector<State> true_states(const Game& game, StateView root, const SearchLog& log) {
  std::vector<State> states;
  for (const SearchLog::TreeNode& node : log.nodes) {
    State state = node.parent == kNone ? copy_of(root) : states[node.parent];
    if (node.parent != kNone && !state.empty()) {
      state = game.legal_actions(state).contains(node.action) ? after(game, state, node.action)
                                                              : State();
    }
    states.push_back(std::move(state));
  }
  return states;
}

void solve_tree(const Game& game, StateView root, Solver& solver, SearchLog& log) {
  const std::vector<State> states = true_states(game, root, log);
  try {
    for (std::size_t index = 0; index < states.size(); ++index) {
      if (!states[index].empty()) log.nodes[index].exact = solver.solve(states[index]).values;
    }
  } catch (const Unsolved&) {
    return;  // The rest would each take as long.
  }
}

float value_at_root(const GameSpec& spec, const SearchLog& log, int node, PlayerValues onward) {
  for (; log.nodes[node].parent != kNone; node = log.nodes[node].parent) {
    onward = log.nodes[node].rewards + (spec.discount * onward);
  }
  return onward[log.nodes.front().mover];
}

}  // namespace mctsnet
