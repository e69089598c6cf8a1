#include <algorithm>
#include <cmath>

#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include "core/progress.h"
#include "eval/keys.h"
#include "eval/records.h"
#include "jobs/command.h"
#include "report/table.h"

namespace mctsnet::cli {
namespace {

constexpr int kPositionsPerSolver = 16;

/// In a finished game, whoever would have been next sees what the last move earned them.
float value_for_mover(const Game& game, const Line& line, const Solution& solution) {
  if (!game.is_over(line.state)) return solution.values[game.mover(line.state)];
  State state = line.first_state(game);
  PlayerValues rewards{};
  for (const Action action : line.moves) rewards = game.play(state, action);
  return rewards[std::max(game.mover(line.state), 0)];
}

std::string shortest_solution(const Game& game, const State& from, Solver& solver) {
  const Notation& notation = *game.notation();
  std::string text;
  for (State state = from; !game.is_solved(state);) {
    // Set up afresh, with all its steps: a solution may be longer than the limit on them.
    Line line = notation.parse_setup(notation.setup_text(state));
    while (!game.is_over(line.state)) line.play(game, solver.solve(line.state).best_moves().at(0));
    check(!line.moves.empty(), "a level that has a solution has a move");
    text += notation.solution_text(line).value_or(
        fmt::format("{}", fmt::join(move_texts(game, line), "")));
    state = line.state;
  }
  return text;
}

void add_solution(const Game& game, const Line& line, Solver& solver, Json& row) {
  const GameSpec& spec = game.spec();
  const Solution solution = solver.solve(line.state);
  const std::optional<int> score = solver.score(line.state);
  const double value = value_for_mover(game, line, solution);
  if (spec.is_puzzle) {
    if (score) row["solution"] = shortest_solution(game, line.state, solver);
    row["value"] = score ? 1 : -1;
  } else {
    row["value"] = value == std::round(value) ? Json(std::lround(value)) : Json(value);
  }
  if (score) row["score"] = *score;
  if (score || !spec.is_puzzle) row["best"] = action_texts(game, line.state, solution.best_moves());
}

Json solve_one(const Game& game, const PositionRecord& record, Solver& solver) {
  Json row{{"position", line_text(game, record.line)},
           {"value", nullptr},
           {"score", nullptr},
           {"best", Json::array()}};
  if (!record.title.empty()) row["title"] = record.title;
  const int first_ply = game.spec().landmarks.solvable_from_ply;
  if (record.line.ply() < first_ply && !game.is_over(record.line.state)) {
    row["unsolved"] = fmt::format("unsolved: out of reach before ply {}", first_ply);
    return row;
  }
  try {
    add_solution(game, record.line, solver, row);
  } catch (const Unsolved& limit) {
    row["unsolved"] = limit.what();
  }
  return row;
}

Table solve_table(const std::vector<PositionRecord>& records, const std::vector<Json>& solved,
                  bool is_puzzle) {
  Table table{.header = {"Position", "Value", "Score", is_puzzle ? "Solution" : "Best moves"}};
  for (std::size_t index = 0; index < solved.size(); ++index) {
    const Json& row = solved[index];
    // A whole board is too wide for a cell.
    const std::string position =
        records[index].line.origin.empty() ? row["position"].get<std::string>() : "";
    const std::string best =
        fmt::format("{}", fmt::join(row["best"].get<std::vector<std::string>>(), " "));
    table.rows.push_back(
        {position.empty() ? records[index].source : position,
         row["value"].is_null() ? row["unsolved"].get<std::string>()
                                : fmt::format("{:.6g}", row["value"].get<double>()),
         row["score"].is_null() ? "" : row["score"].dump(), row.value("solution", best)});
  }
  return table;
}

Job prepare_solve(const Config& config, const GamePtr& game) {
  const SolverFactory solvers = solvers_for(game, read_solver_limits(config["solver"]));
  const Records given = read_given_positions(config, *game, [&](const PositionRecord& record) {
    if (!game->is_over(record.line.state)) playable_states(*game, {record});  // Refuses chance.
  });
  return [=](const Workplace& workplace) {
    const std::vector<PositionRecord>& records = given.usable;
    const Landmarks& landmarks = game->spec().landmarks;
    if (std::ranges::any_of(records, [&](const PositionRecord& record) {
          const int ply = record.line.ply();
          return ply >= landmarks.solvable_from_ply && 2 * ply < landmarks.exact_from_ply;
        })) {
      spdlog::info("a position this early in the game can be slow to score; see solver.seconds");
    }
    const int count = static_cast<int>(records.size());
    std::vector<Json> solved(count);
    Progress progress("solving", count);
    for_each_span(workplace.pool, count, kPositionsPerSolver, [&](Span span) {
      const std::unique_ptr<Solver> solver = solvers();
      for (int index = span.begin; index < span.end; ++index) {
        solved[index] = solve_one(*game, records[index], *solver);
        progress.advance();
      }
    });
    return Outcome{.result = {{"positions", solved}, {"skipped", given.rejected.size()}},
                   .text = solve_table(records, solved, game->spec().is_puzzle).markdown() +
                           skipped_text(given.rejected.size())};
  };
}

const bool has_solve = add_command({.name = "solve",
                                    .summary = "exact values and best moves of positions",
                                    .prepare = prepare_solve});

}  // namespace
}  // namespace mctsnet::cli
