#include "report/inspect/survey.h"

#include <algorithm>

#include "core/progress.h"
#include "games/search_view.h"

namespace mctsnet {
namespace {

struct TreeCounts {
  int simulations = 0;
  int summed_depth = 0;
  int greatest_depth = 0;
  int width = 0;
  int on_best = 0;
  int on_refutations = 0;
  std::vector<float> memory;
};

int visits_of_best_moves(const Forest& forest, NodeId id, const Solution& solution) {
  int visits = 0;
  for (EdgeId edge = forest.node(id).first_edge; edge < forest.node(id).end_edge(); ++edge) {
    if (value_lost(solution, forest.edge(edge).action) == 0) visits += forest.edge_visits(edge);
  }
  return visits;
}

void count_tree(SearchView& view, int tree, const Solution& solution, Solver* solver,
                TreeCounts& counts) {
  const Forest& forest = view.forest();
  const NodeId id = view.root(tree);
  const Node& root = forest.node(id);
  counts.on_best = visits_of_best_moves(forest, id, solution);
  counts.memory = view.memory(id);
  for (EdgeId edge = root.first_edge; edge < root.end_edge(); ++edge) {
    if (forest.edge_visits(edge) == 0) continue;
    const NodeId child = forest.edge(edge).child;
    ++counts.width;
    const Node& reply = forest.node(child);
    if (solver != nullptr && reply.visits > 1 && reply.is_turn() && reply.mover != root.mover &&
        value_lost(solution, forest.edge(edge).action) > 0) {
      counts.on_refutations +=
          visits_of_best_moves(forest, child, solver->solve(forest.state(child)));
    }
  }
}

}  // namespace

Survey survey_searches(const Game& game, const AgentFactory& agent, const SolvedPositions& solved,
                       const SolverFactory& solvers, const DecisionSettings& deciding,
                       ThreadPool& pool) {
  const int count = solved.positions.size();
  const auto examined = std::ranges::count_if(solved.solutions, &Solution::allows_error);
  if (examined == 0) throw InputError("data: in no solved position can a move lose value");

  std::vector<TreeCounts> trees(count);
  std::vector<Decision> decisions(count);
  Progress progress(deciding.title, count);
  for_each_span(pool, count, deciding.batch, [&](Span span) {
    const std::unique_ptr<Solver> solver = solvers ? solvers() : nullptr;
    Turns turns = turns_of(solved.positions, span, deciding.seed);
    turns.watcher = [&](SearchView& view, int done) {
      for (int tree = 0; tree < span.size(); ++tree) {
        TreeCounts& counts = trees[span.begin + tree];
        if (view.graph().effort(tree).simulations == done) {
          const int depth = static_cast<int>(view.forest().path(tree).steps.size());
          counts.simulations = done;
          counts.summed_depth += depth;
          counts.greatest_depth = std::max(counts.greatest_depth, depth);
        }
        if (view.graph().searching().empty())
          count_tree(view, tree, solved.solutions[span.begin + tree], solver.get(), counts);
      }
    };
    std::ranges::move(agent()->decide(turns), decisions.begin() + span.begin);
    progress.advance(span.size());
  });

  Survey survey;
  int right = 0;
  const double per_position = 1.0 / static_cast<double>(examined);

  for (int index = 0; index < count; ++index) {
    const Solution& solution = solved.solutions[index];
    const TreeCounts& tree = trees[index];
    survey.roots.vectors.insert(survey.roots.vectors.end(), tree.memory.begin(), tree.memory.end());
    survey.roots.targets.push_back(solution.values[game.mover(solved.positions[index])]);
    survey.estimates.push_back(decisions[index].value_for_mover.value_or(0));
    if (!solution.allows_error()) continue;
    const double per_simulation = per_position / std::max(tree.simulations, 1);
    right += value_lost(solution, decisions[index].action) == 0 ? 1 : 0;
    survey.mean_depth += per_simulation * tree.summed_depth;
    survey.greatest_depth += per_position * tree.greatest_depth;
    survey.width += per_position * tree.width;
    survey.best_share += per_simulation * tree.on_best;
    survey.refutation_share += per_simulation * tree.on_refutations;
  }
  survey.accuracy = wilson_interval(right, examined);
  return survey;
}

}  // namespace mctsnet
