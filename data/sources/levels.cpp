// Random play is no use in a puzzle: it soon ends in a dead position, and never nears the goal.

#include <limits>
#include <unordered_set>

#include <spdlog/spdlog.h>

#include "core/shared_work.h"
#include "data/sources.h"

namespace mctsnet::detail {
namespace {

/// Changing it changes the examples of a puzzle that runs out of levels.
constexpr int kLevelsPerRound = 32;
constexpr int kFruitlessRoundsToGiveUp = 8;
constexpr int kLevelsPerSolver = 4;

/// Those of the order's split, along one shortest solution and on detours from it.
std::vector<Example> walk_level(const SplitOrder& order, Solver& solver, Line line, Rng& rng) {
  const Game& game = *order.game;
  const double detours = order.split == Split::kTrain ? order.settings.detours : 0;
  std::vector<Example> found;
  const auto is_wanted = [&](const Line& candidate) {
    return !game.is_over(candidate.state) && split_of(game, candidate.state) == order.split;
  };
  while (!game.is_over(line.state)) {
    const Solution solution = solver.solve(line.state);
    if (is_wanted(line)) found.push_back({line, label_of(solution, game.spec())});
    if (!solver.score(line.state)) break;
    if (rng.uniform() < detours) {
      if (const Line detour = detour_from(game, line, rng); is_wanted(detour)) {
        found.push_back({detour, label_of(solver.solve(detour.state), game.spec())});
      }
    }
    const std::vector<Action> best = solution.best_moves();
    line.play(game, best[rng.below(best.size())]);
  }
  if (order.split == Split::kTrain) return found;

  // An exam takes one position from a level, so that its positions are independent.
  std::erase_if(found, [&](const Example& example) {
    return !allows_error(game, example.line.state, example.label);
  });
  return found.empty() ? found : std::vector{found[rng.below(found.size())]};
}

/// Beyond the solver, the search labels the level's start. An exam has no use for that.
std::vector<Example> search_level(const SplitOrder& order, const Line& level,
                                  const Unsolved& limit) {
  const bool is_wanted =
      order.split == Split::kTrain && split_of(*order.game, level.state) == Split::kTrain;
  spdlog::warn("{}: {}; {}", line_text(*order.game, level), limit.what(),
               is_wanted ? "a search labels it" : "left out");
  if (!is_wanted) return {};
  return {{level, Teacher(order.game, order.settings.teacher()).search(level.state)}};
}

}  // namespace

Examples from_levels(const SplitOrder& order) {
  const Game& game = *order.game;
  const DataSettings& settings = order.settings;
  const bool imports = settings.imported && order.split == Split::kTrain;
  const int imported = imports ? static_cast<int>(settings.imported->size()) : 0;
  const int wanted = imports ? std::numeric_limits<int>::max() : settings.size_of(order.split);
  const SolverFactory solvers = solvers_for(order.game, settings.solver_limits);

  Examples examples(order.game);
  std::unordered_set<std::uint64_t> seen;
  Progress progress("solving levels", imports ? imported : wanted);
  for (int first = 0, fruitless = 0;
       imports ? first < imported
               : examples.size() < wanted && fruitless < kFruitlessRoundsToGiveUp;
       first += kLevelsPerRound) {
    const int count = imports ? std::min(kLevelsPerRound, imported - first) : kLevelsPerRound;
    std::vector<std::vector<Example>> by_level(count);
    fill_spans(order.pool, by_level, kLevelsPerSolver, [&](Span span) {
      const std::unique_ptr<Solver> solver = solvers();
      for (int index = span.begin; index < span.end; ++index) {
        const std::uint64_t number = first + index;
        Rng rng(derive_seed(settings.seed, split_name(order.split), {number}));
        const Line level =
            imports ? (*settings.imported)[number].line : Line::from(game.level(rng()));
        try {
          by_level[index] = walk_level(order, *solver, level, rng);
        } catch (const Unsolved& limit) {
          by_level[index] = search_level(order, level, limit);
        }
      }
    });

    const int before = examples.size();
    for (const std::vector<Example>& of_level : by_level) {
      for (const auto& [line, label] : of_level) {
        if (examples.size() < wanted && seen.insert(canonical_key(game, line.state)).second) {
          examples.add(line, label);
        }
      }
    }
    fruitless = examples.size() == before ? fruitless + 1 : 0;
    progress.advance(imports ? count : examples.size() - before);
  }
  return examples;
}

}  // namespace mctsnet::detail
