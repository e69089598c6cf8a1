// Random play seldom meets the close positions that decide a real game, and a rollout's mean says
// little of an opening. The teacher's own games give both, with the solver's verdict at their end.

#include <unordered_set>

#include <spdlog/spdlog.h>

#include "core/shared_work.h"
#include "data/sources.h"

namespace mctsnet::detail {
namespace {

/// Changing it changes the examples of a game that runs out of positions.
constexpr int kGamesPerRound = 128;
constexpr int kGamesPerSolver = 8;

std::vector<Example> play_one(const SplitOrder& order, const Teacher& teacher, Solver& solver,
                              Rng rng) {
  const Game& game = *order.game;
  const DataSettings& settings = order.settings;
  Line line{.state = game.start()};
  for (int plies = rng.below(settings.exact_from_ply + 1); plies > 0 && !game.is_over(line.state);
       --plies) {
    line.play(game, careful_action(game, line.state, rng));
  }
  std::vector<Example> examples = teacher.play_on(line, settings.last_exam_ply, solver, rng);
  for (std::size_t index = examples.size(); index-- > 0;) {
    if (!examples[index].label.exact || rng.uniform() >= settings.detours) continue;
    const Line detour = detour_from(game, examples[index].line, rng);
    if (!game.is_over(detour.state))
      examples.push_back({detour, label_of(solver.solve(detour.state), game.spec())});
  }
  std::erase_if(examples, [&](const Example& example) {
    return split_of(game, example.line.state) != Split::kTrain;
  });
  return examples;
}

}  // namespace

void add_teachers_games(const SplitOrder& order, int wanted, Examples& examples) {
  const Teacher teacher(order.game, order.settings.teacher());
  const SolverFactory solvers = solvers_for(order.game, order.settings.solver_limits);
  std::unordered_set<std::uint64_t> solved;
  for (int index = 0; index < examples.size(); ++index) {
    if (examples.is_exact(index)) solved.insert(canonical_key(*order.game, examples.state(index)));
  }
  Progress progress("playing the teacher's games", wanted, examples.size());
  for (int first = 0, before = -1; examples.size() < wanted && examples.size() > before;
       first += kGamesPerRound) {
    std::vector<std::vector<Example>> by_game(kGamesPerRound);
    fill_spans(order.pool, by_game, kGamesPerSolver, [&](Span span) {
      const std::unique_ptr<Solver> solver = solvers();
      for (int index = span.begin; index < span.end; ++index) {
        const std::uint64_t number = first + index;
        try {
          by_game[index] = play_one(order, teacher, *solver,
                                    Rng(derive_seed(order.settings.seed, "played", {number})));
        } catch (const Unsolved& limit) {
          spdlog::warn("the teacher's game {}: {}; left out", number, limit.what());
        }
      }
    });
    before = examples.size();
    for (const std::vector<Example>& of_game : by_game) {
      for (const auto& [line, label] : of_game) {
        // An opening may come again: each game's outcome is one more sample of its value.
        if (examples.size() < wanted &&
            (!label.exact || solved.insert(canonical_key(*order.game, line.state)).second)) {
          examples.add(line, label);
        }
      }
    }
    progress.advance(examples.size() - before);
  }
}

}  // namespace mctsnet::detail
