#include "train/teacher.h"

#include <utility>

#include <spdlog/spdlog.h>

#include "baselines/evaluators.h"
#include "baselines/uct.h"
#include "core/interrupt.h"
#include "core/shared_work.h"

namespace mctsnet {
namespace {

constexpr int kPositionsPerSolver = 128;

}  // namespace

Teacher::Teacher(GamePtr game, const TeacherSettings& settings)
    : game_(std::move(game)), settings_(settings) {}

std::vector<Label> Teacher::label(std::span<const Line> lines, ThreadPool& pool,
                                  Progress* progress) const {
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
  Turns turn;
  turn.add(state, derive_seed(settings_.seed, "teacher", {game_->key(state)}), 0);
  const UctSettings uct{
      .search = {.budget = {.simulations = settings_.simulations}, .solver = true}};
  const Decision decision =
      make_uct(game_, make_rollout_evaluator(game_), uct)->decide(turn).front();
  return {.policy = decision.policy,
          .values = *decision.values,
          .move_values = std::vector<float>(game_->spec().actions)};
}

}  // namespace mctsnet
