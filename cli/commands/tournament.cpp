#include "eval/tournament.h"

#include "agents/lineup.h"
#include "agents/stored_networks.h"
#include "core/files.h"
#include "eval/keys.h"
#include "eval/records.h"
#include "jobs/command.h"
#include "report/standings.h"

namespace mctsnet::cli {
namespace {

constexpr int kMaxEntrants = 64;

Entrant entrant_of(const std::string& name, const Player& player,
                   const std::optional<TrainingCost>& training = std::nullopt) {
  return {name, player.factory(), training, player.credits.model, player.credits.constants};
}

std::vector<Entrant> read_agents(const Config& config, const GamePtr& game,
                                 const Assignment& assignment) {
  for (const char* key : {"agent", "checkpoints"}) {
    pass_over(config[key], "is only for a run's checkpoints; give run=DIR, or set agents.NAME");
  }
  const auto agents = config["agents"].entries();
  if (agents.size() < 2 || agents.size() > kMaxEntrants) {
    config["agents"].fail(fmt::format("needs 2 to {} agents", kMaxEntrants));
  }
  std::vector<Config> configs;
  configs.reserve(agents.size());
  for (const auto& [name, agent] : agents) configs.push_back(agent);
  std::vector<Entrant> entrants;
  for (const Player& player : seat_players(configs, game, assignment))
    entrants.push_back(entrant_of(agents[entrants.size()].first, player));
  return entrants;
}

/// The checkpoints, after the anchor if that is one of `agents`.
std::vector<Entrant> read_checkpoints(const Config& config, const GamePtr& game,
                                      const Assignment& assignment) {
  std::vector<Entrant> entrants;
  std::vector<Player> players;
  for (const auto& [name, agent] : config["agents"].entries()) {
    if (!config["anchor"].is_null() && config["anchor"].text() == name) {
      entrants.push_back({name});
      players.push_back(seat_player(agent, game, Purpose::kPlay, assignment));
    } else {
      pass_over(agent, "plays with a run's checkpoints only if it is the anchor");
    }
  }

  const Config agent = config["agent"];
  if (!agent.has("checkpoint")) agent["name"].fail("has no network, so it cannot play checkpoints");
  pass_over(agent["checkpoint"], "comes from the run");
  const int most = config["checkpoints"].integer(2, kMaxEntrants);
  const bool needs_search = read_agent(agent, game).needs == AgentRecipe::Needs::kSearch;
  const auto can_play = [&](const std::filesystem::path& file) {
    return !needs_search || holds_search(file, game->spec());
  };
  for (const auto& [model, cost] : read_snapshots(config["run"].path(), most, can_play)) {
    const Config player = agent.with("checkpoint", Config::from_json(model.string(), "run="));
    entrants.push_back({.name = model.stem().string(), .training = cost});
    players.push_back(seat_player(player, game, Purpose::kPlay, assignment));
    player.reject_unread();
  }
  agent.ignore();
  level_engines(players);
  for (std::size_t index = 0; index < players.size(); ++index)
    entrants[index] = entrant_of(entrants[index].name, players[index], entrants[index].training);
  return entrants;
}

int read_anchor(const Config& anchor, const std::vector<Entrant>& entrants) {
  if (anchor.is_null()) return 0;
  std::vector<std::string> names(entrants.size());
  std::ranges::transform(entrants, names.begin(), &Entrant::name);
  return static_cast<int>(std::ranges::find(names, anchor.one_of(names)) - names.begin());
}

Job prepare_tournament(const Config& config, const GamePtr& game) {
  if (game->spec().players != 2) config["game"]["name"].fail("ratings need a game of two players");
  const ArenaSettings settings = read_arena(config, game->spec(), read_seed(config["seed"]));
  const Assignment assignment{.first_ply = settings.opening_plies};
  const std::vector<Entrant> entrants = config["run"].is_null()
                                            ? read_agents(config, game, assignment)
                                            : read_checkpoints(config, game, assignment);
  const int anchor = read_anchor(config["anchor"], entrants);
  return [=](const Workplace& workplace) {
    const std::filesystem::path games = workplace.folder / "games.jsonl";
    write_file(games, "");
    const auto keep = [&](const std::string& a, const std::string& b, const MatchResult& match) {
      append_to_file(games, game_lines(*game, match, {{"a", a}, {"b", b}}));
    };
    const TournamentResult result =
        play_tournament(*game, entrants, anchor, settings, workplace.pool, keep);
    save_standings(result, workplace.folder);
    return Outcome{
        .result = tournament_json(result),
        .text = standings_table(result).markdown() + "\n" + cross_table(result).markdown()};
  };
}

const bool has_tournament =
    add_command({.name = "tournament",
                 .summary = "rate agents, or a run's checkpoints, in a round robin",
                 .prepare = prepare_tournament,
                 .keeps_folder = true,
                 .uses_ranks = true});

}  // namespace
}  // namespace mctsnet::cli
