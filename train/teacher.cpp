#include "train/teacher.h"

#include <utility>

#include "baselines/evaluators.h"
#include "baselines/uct.h"

namespace mctsnet {
namespace {

constexpr int kPositionsPerSolver = 128;

}  // namespace

Teacher::Teacher(GamePtr game, const TeacherSettings& settings)
    : game_(std::move(game)), settings_(settings), solvers_(solvers_for(game_)) {
  // A search reports the mover's value alone.
  if (settings.exact_from_ply > 0 && !game_->spec().win_draw_loss) {
    throw InputError("data.exact_from_ply must be 0 for {}: a search labels only zero-sum games",
                     game_->spec().identity());
  }
}

std::vector<Label> Teacher::label(std::span<const Line> lines, ThreadPool& pool,
                                  Progress* progress) const {
  std::vector<Label> labels(lines.size());
  for_each_span(pool, static_cast<int>(lines.size()), kPositionsPerSolver, [&](Span span) {
    std::unique_ptr<Solver> solver;
    for (int index = span.begin; index < span.end; ++index) {
      const bool is_exact = std::ssize(lines[index].moves) >= settings_.exact_from_ply;
      if (is_exact && !solver) solver = solvers_();
      labels[index] = is_exact ? solve(lines[index].state, *solver) : search(lines[index].state);
    }
    if (progress != nullptr) progress->advance(span.size());
  });
  return labels;
}

Label Teacher::solve(StateView state, Solver& solver) const {
  const Solution solution = solver.solve(state);
  const std::vector<float> zeros(game_->spec().actions);
  Label label{.policy = zeros, .values = solution.values, .move_values = zeros, .exact = true};
  for (const MoveValue& move : solution.moves)
    label.move_values[move.action] = move.value_for_mover;
  const std::vector<Action> best = solution.best_moves();
  for (const Action action : best) label.policy[action] = 1.0F / best.size();
  return label;
}

Label Teacher::search(StateView state) const {
  Turns turn;
  turn.add(state, derive_seed(settings_.seed, "teacher", {game_->key(state)}), 0);
  const UctSettings uct{
      .search = {.budget = {.simulations = settings_.simulations}, .solver = true}};
  const Decision decision =
      make_uct(game_, make_rollout_evaluator(game_), uct)->decide(turn).front();
  return {.policy = decision.policy,
          .values = zero_sum(game_->mover(state), *decision.value_for_mover),
          .move_values = std::vector<float>(game_->spec().actions)};
}

}  // namespace mctsnet
