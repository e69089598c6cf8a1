#include "cli/command.h"
#include "core/files.h"
#include "eval/records.h"
#include "eval/table.h"
#include "experiments/agents.h"
#include "experiments/settings.h"

namespace mctsnet::cli {
namespace {

Job prepare(const Config& config, const GamePtr& game) {
  const ArenaSettings settings = read_arena(config, game->spec(), read_seed(config["seed"]));
  const AgentFactory a = load_agent(config["a"], game);
  const AgentFactory b = load_agent(config["b"], game);
  const std::string title = describe_agent(config["a"]) + " against " + describe_agent(config["b"]);
  return [=](const Workplace& workplace) {
    const MatchResult match = play_match(*game, a, b, settings, workplace.pool);
    write_file(workplace.folder / "games.jsonl", game_lines(*game, match));
    const Table table{
        .header = {"Games", "Distinct", "Wins", "Draws", "Losses", "Score [95%]", "Elo [95%]"},
        .rows = {{std::to_string(match.games.size()), std::to_string(match.distinct_games),
                  std::to_string(match.wins), std::to_string(match.draws),
                  std::to_string(match.losses), estimate_text(match.score, 3),
                  signed_estimate_text(match.elo, 0)}}};
    return Outcome{.result = match_json(match), .text = title + "\n\n" + table.markdown()};
  };
}

const bool registered = add_command({.name = "arena",
                                     .summary = "play agent a against agent b from paired openings",
                                     .prepare = prepare,
                                     .keeps_folder = true});

}  // namespace
}  // namespace mctsnet::cli
