#include <spdlog/spdlog.h>

#include "agents/lineup.h"
#include "eval/keys.h"
#include "eval/records.h"
#include "jobs/command.h"
#include "report/tables.h"

namespace mctsnet::cli {
namespace {

/// `perfect` never guesses, so it cannot play a level that is beyond the solver's limits.
std::vector<Line> solved_levels(const std::vector<PositionRecord>& levels,
                                const SolverFactory& solvers, ThreadPool& pool) {
  States starts;
  for (const PositionRecord& level : levels) starts.push_back(level.line.state);
  const std::vector<std::optional<Solution>> solutions = solve_all(starts, solvers, pool);
  std::vector<Line> solved;
  for (std::size_t index = 0; index < levels.size(); ++index) {
    if (solutions[index]) {
      solved.push_back(levels[index].line);
    } else {
      spdlog::warn("left out {}: unsolved within the solver's limits", levels[index].source);
    }
  }
  if (solved.empty()) throw RunError("no level is solved within the solver's limits");
  return solved;
}

Job prepare_arena(const Config& config, const GamePtr& game) {
  ArenaSettings settings = read_arena(config, game->spec(), read_seed(config["seed"]));
  const bool is_puzzle = game->spec().is_puzzle;
  Assignment assignment;
  if (config["positions"].is_null()) assignment.first_ply = settings.opening_plies;
  if (is_puzzle) config["b"].ignore();
  const std::vector<Player> players =
      seat_players(is_puzzle ? std::vector{config["a"]} : std::vector{config["a"], config["b"]},
                   game, assignment);
  const Records given = read_openings(config["positions"], *game, playable_by(players, game));
  const std::vector<PositionRecord>& records = given.usable;
  for (const PositionRecord& record : records) settings.openings.push_back(record.line);
  const std::size_t skipped = given.rejected.size();
  const Player& a = players.front();
  const Player& b = players.back();
  const std::string title = a.title() + (is_puzzle ? ", alone" : " against " + b.title());
  const SolverFactory solvers = is_puzzle && !records.empty() ? a.recipe.needed_solvers : nullptr;
  return [=](const Workplace& workplace) mutable {
    if (solvers) settings.openings = solved_levels(records, solvers, workplace.pool);
    settings.keep_finished = [&](std::vector<PlayedGame> finished) {
      spdlog::info("keeping the {} finished games in {}", finished.size(),
                   workplace.folder.string());
      save_games(*game, {.games = std::move(finished)}, workplace.folder);
    };
    const MatchResult match = play_match(*game, a.factory(), b.factory(), settings, workplace.pool);
    save_games(*game, match, workplace.folder);
    Json result = match_json(match);
    result["a"] = a.credits.json();
    if (!is_puzzle) result["b"] = b.credits.json();
    if (solvers) result["unsolved"] = records.size() - settings.openings.size();
    if (!records.empty()) result["skipped"] = skipped;
    const Table table =
        is_puzzle
            ? result_table(result, {"games", "wins", "score", "network_calls_per_game"})
            : result_table(result, {"games", "distinct_games", "wins", "draws", "losses", "score",
                                    "elo", "network_calls_per_move_a", "network_calls_per_move_b"});
    return Outcome{.result = result,
                   .text = title + "\n\n" + table.markdown() + skipped_text(skipped)};
  };
}

const bool has_arena =
    add_command({.name = "arena",
                 .summary = "play agent a against agent b from paired openings, or a in a puzzle",
                 .prepare = prepare_arena,
                 .keeps_folder = true,
                 .uses_ranks = true});

}  // namespace
}  // namespace mctsnet::cli
