#include <algorithm>

#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include "cli/command.h"
#include "core/progress.h"
#include "eval/records.h"
#include "eval/table.h"
#include "experiments/settings.h"

namespace mctsnet::cli {
namespace {

constexpr int kPositionsPerSolver = 16;

/// In a finished game, whoever would have been next sees what the last move earned them.
float value_for_mover(const Game& game, const Line& line, const Solution& solution) {
  if (!game.is_over(line.state) || line.moves.empty())
    return solution.values[game.mover(line.state)];
  State state = game.start();
  PlayerValues rewards{};
  for (const Action action : line.moves) rewards = game.play(state, action);
  return rewards[game.mover(line.state)];
}

Json solve_one(const Game& game, const Line& line, Solver& solver) {
  const Solution solution = solver.solve(line.state);
  const std::optional<int> score = solver.score(line.state);
  const float value = value_for_mover(game, line, solution);
  return {{"position", line_text(game, line.moves)},
          {"value", game.spec().win_draw_loss ? Json(static_cast<int>(value)) : Json(value)},
          {"score", score ? Json(*score) : Json()},
          {"best", action_texts(game, line.state, solution.best_moves())}};
}

Job prepare(const Config& config, const GamePtr& game) {
  const std::vector<PositionRecord> records = read_given_positions(config, *game);
  for (const PositionRecord& record : records) {
    if (game->mover(record.line.state) == kChance) {
      throw InputError("{}: chance is to move, not a player", record.source);
    }
  }
  return [=](const Workplace& workplace) {
    if (std::ranges::any_of(records, [&](const PositionRecord& record) {
          return 2 * std::ssize(record.line.moves) < game->spec().landmarks.exact_from_ply;
        })) {
      spdlog::info("a position this early in the game can take minutes or more; Ctrl-C stops");
    }
    const SolverFactory solvers = solvers_for(game);
    const int count = static_cast<int>(records.size());
    std::vector<Json> solved(count);
    Progress progress("solving", count);
    for_each_span(workplace.pool, count, kPositionsPerSolver, [&](Span span) {
      const std::unique_ptr<Solver> solver = solvers();
      for (int index = span.begin; index < span.end; ++index) {
        solved[index] = solve_one(*game, records[index].line, *solver);
        progress.advance();
      }
    });

    Table table{.header = {"Position", "Value", "Score", "Best moves"}};
    for (const Json& row : solved) {
      const std::string position = row["position"];
      table.rows.push_back(
          {position.empty() ? "(start)" : position, row["value"].dump(),
           row["score"].is_null() ? "" : row["score"].dump(),
           fmt::format("{}", fmt::join(row["best"].get<std::vector<std::string>>(), " "))});
    }
    return Outcome{.result = {{"positions", solved}}, .text = table.markdown()};
  };
}

const bool registered = add_command(
    {.name = "solve", .summary = "exact values and best moves of positions", .prepare = prepare});

}  // namespace
}  // namespace mctsnet::cli
