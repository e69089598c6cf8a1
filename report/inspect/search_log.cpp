#include "report/inspect/search_log.h"

#include <algorithm>
#include <map>
#include <utility>

#include "core/progress.h"

namespace mctsnet {
namespace {

/// Writes the log of one tree.
class Scribe {
 public:
  Scribe(int tree, LogDetail detail, SearchLog& log) : tree_(tree), detail_(detail), log_(&log) {}

  void note(SearchView& view, int simulations) {
    if (view.graph().effort(tree_).simulations < simulations) return;  // It has stopped.
    SearchLog::Step step{.simulations = simulations,
                         .is_proven = view.graph().proofs().is_proven(view.root(tree_)),
                         .decision = view.decision(tree_)};
    if (detail_ == LogDetail::kEverything) {
      step.path = path_of(view, simulations);
    } else if (simulations > 0 && log_->steps.back().decision.action == step.decision.action) {
      return;
    }
    step.decision.root_moves = {};
    log_->steps.push_back(std::move(step));
  }

 private:
  /// A graph is logged as the tree of its paths, in which a shared node stands once for each.
  std::vector<SearchLog::Update> path_of(SearchView& view, int simulations) {
    const Forest& forest = view.forest();
    std::vector<SearchLog::Update> path;
    const auto add = [&](NodeId id, EdgeId edge) {
      const Node& node = forest.node(id);
      const int parent = path.empty() ? kNone : path.back().node;
      const auto [entry, is_new] = index_of_.emplace(std::pair(parent, edge), log_->nodes.size());
      if (is_new) {
        const ActionList actions = forest.actions(id);
        const auto [first, is_first] = first_index_of_.emplace(id, entry->second);
        log_->nodes.push_back({.parent = parent,
                               .action = path.empty() ? kNone : forest.edge(edge).action,
                               .same_as = is_first ? kNone : first->second,
                               .simulation = simulations,
                               .mover = node.mover,
                               .actions = {actions.begin(), actions.end()},
                               .rewards = path.empty() ? PlayerValues{} : forest.rewards(edge)});
        visits_.push_back(0);
      }
      path.push_back(
          {.node = entry->second,
           .visits = ++visits_[entry->second],
           .values = view.values(id),
           .descent_policy = node.is_turn() ? view.descent_policy(id) : std::vector<float>(),
           .memory = view.memory(id)});
    };
    add(view.root(tree_), kNone);
    for (const Step step : forest.path(tree_).steps) add(forest.edge(step.edge).child, step.edge);
    return path;
  }

  int tree_;
  LogDetail detail_;
  SearchLog* log_;
  /// By the logged parent, and the edge from it.
  std::map<std::pair<int, EdgeId>, int> index_of_;
  std::map<NodeId, int> first_index_of_;
  std::vector<int> visits_;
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

void solve_tree(const Game& game, StateView root, Solver& solver, SearchLog& log, double seconds) {
  const Stopwatch watch;
  const std::vector<State> states = true_states(game, root, log);
  try {
    for (std::size_t index = 0; index < states.size() && watch.seconds() < seconds; ++index) {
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
