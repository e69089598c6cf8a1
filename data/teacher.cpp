#include "data/teacher.h"

#include <utility>

#include <spdlog/spdlog.h>

#include "baselines/evaluators.h"
#include "baselines/puct.h"
#include "baselines/uct.h"
#include "core/interrupt.h"
#include "core/shared_work.h"
#include "data/katago.h"
#include "data/sampling.h"

namespace mctsnet {
namespace {

constexpr int kPositionsPerSolver = 128;

}  // namespace

Teacher::Teacher(GamePtr game, const TeacherSettings& settings)
    : game_(std::move(game)), settings_(settings) {}

std::vector<Label> Teacher::label(std::span<const Line> lines, ThreadPool& pool,
                                  Progress* progress) const {
  if (settings_.katago) return settings_.katago->label(lines, pool, progress);
  std::vector<Label> labels(lines.size());
  fill_spans(pool, labels, kPositionsPerSolver, [&](Span span) {
    std::unique_ptr<Solver> solver;
    for (int index = span.begin; index < span.end; ++index) {
      stop_if_interrupted();
      const Line& line = lines[index];
      if (line.ply() < settings_.exact_from_ply) {
        labels[index] = search(line.state);
      } else {
        if (!solver) solver = solvers_for(game_, settings_.limits)();
        try {
          labels[index] = label_of(solver->solve(line.state), game_->spec());
        } catch (const Unsolved& limit) {
          spdlog::warn("{}: {}; a search labels it", line_text(*game_, line), limit.what());
          labels[index] = search(line.state);
        }
      }
      if (progress != nullptr) progress->advance_shared();
    }
  });
  return labels;
}

Label Teacher::search(StateView state) const {
  return label_from(decide(state, derive_seed(settings_.seed, "teacher", {game_->key(state)})));
}

std::vector<Example> Teacher::play_on(Line line, int last_ply, Solver& solver, Rng& rng) const {
  const Game& game = *game_;
  std::vector<Example> examples;
  PlayerValues rewards{};
  while (!game.is_over(line.state) && line.ply() < settings_.exact_from_ply) {
    const Decision decision = decide(line.state, rng());
    examples.push_back({line, label_from(decision)});
    rewards = line.play(game, decision.action);
  }
  const PlayerValues outcome = game.is_over(line.state) ? rewards : solver.solve(line.state).values;
  for (Example& example : examples) example.label.values = outcome;

  while (!game.is_over(line.state) && line.ply() <= last_ply) {
    const Solution solution = solver.solve(line.state);
    examples.push_back({line, label_of(solution, game.spec())});
    // Where all is lost every move is a best one, but not every move is one that gets played.
    const std::vector<Action> best = solution.best_moves();
    line.play(game, solution.allows_error() ? best[rng.below(best.size())]
                                            : careful_action(game, line.state, rng));
  }
  return examples;
}

Decision Teacher::decide(StateView state, std::uint64_t seed) const {
  Turns turn;
  turn.add(state, seed, 0);
  const TreeSearchSettings search{.budget = {.simulations = settings_.simulations},
                                  .proves_outcomes = true};
  const std::unique_ptr<Agent> agent =
      settings_.network ? make_puct(game_, settings_.network, {.search = search, .exploration = 1})
                        : make_uct(game_, make_rollout_evaluator(game_), {.search = search});
  return agent->decide(turn).front();
}

Label Teacher::label_from(const Decision& decision) const {
  return {.policy = decision.policy,
          .values = *decision.values,
          .move_values = std::vector<float>(game_->spec().actions)};
}

}  // namespace mctsnet
