#include "eval/audit.h"

#include "agents/lineup.h"
#include "baselines/simple_agents.h"
#include "core/files.h"
#include "eval/keys.h"
#include "eval/records.h"
#include "jobs/command.h"
#include "report/table.h"

namespace mctsnet::cli {
namespace {

Outcome audit_outcome(const std::string& title, const std::vector<AuditCheck>& checks) {
  Json listed = Json::array();
  Table table{.header = {"Check", "Result", "Finding"}};
  for (const auto& [name, passed, score, finding] : checks) {
    listed.push_back({{"name", name}, {"passed", passed}, {"score", score}, {"finding", finding}});
    table.rows.push_back({name, passed ? "passed" : "FAILED", finding});
  }
  const bool passed = std::ranges::all_of(checks, &AuditCheck::passed);
  return {.result = {{"passed", passed}, {"checks", listed}},
          .text = title + "\n\n" + table.markdown(),
          .failed = !passed};
}

Job prepare_audit(const Config& config, const GamePtr& game) {
  if (game->spec().players != 2)
    config["game"]["name"].fail("an audit needs a game of two players");
  const Config agent = config["agent"];
  if (agent.has("seconds") && !agent["seconds"].is_null()) {
    agent["seconds"].fail("a timed agent does not repeat its moves; give simulations instead");
  }
  AuditSettings settings{.arena = read_arena(config, game->spec(), read_seed(config["seed"])),
                         .fresh_seeds = config["fresh_seeds"].integer(1, 100),
                         .planted_seat_bias = config["planted_seat_bias"].number(0, 1)};
  if (const Config claim = config["claimed_score"]; !claim.is_null()) {
    settings.claimed_score = claim.number(0, 1);
  }
  const Assignment assignment{.first_ply = settings.arena.opening_plies};
  const std::vector<Player> players = seat_players({agent, config["opponent"]}, game, assignment);
  const AuditedAgents agents{.agent = players[0].factory(),
                             .opponent = players[1].factory(),
                             .random = [game] { return make_random_agent(game); }};
  const std::string title =
      fmt::format("{}, with fresh seeds against {}", players[0].title(), players[1].title());
  return [=](const Workplace& workplace) {
    const std::filesystem::path games = workplace.folder / "games.jsonl";
    write_file(games, "");
    const auto keep = [&](const std::string& name, std::uint64_t seed, const MatchResult& match) {
      append_to_file(games,
                     game_lines(*game, match, {{"check", name}, {"seed", std::to_string(seed)}}));
    };
    Outcome outcome =
        audit_outcome(title, run_audit(*game, agents, settings, workplace.pool, keep));
    outcome.result.update(players[0].credits.json());
    outcome.result["opponent"] = players[1].credits.json();
    return outcome;
  };
}

const bool has_audit = add_command({.name = "audit",
                                    .summary = "check that the arena is fair and a result holds",
                                    .prepare = prepare_audit,
                                    .keeps_folder = true});

}  // namespace
}  // namespace mctsnet::cli
