#include "agents/lineup.h"

#include <map>
#include <optional>

#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "agents/grid.h"
#include "core/config/compose.h"
#include "core/fingerprint.h"
#include "core/model_file.h"
#include "core/resources.h"
#include "core/strings.h"

namespace mctsnet {
namespace {

using Needs = AgentRecipe::Needs;

/// Null if the model is a tower alone.
Json stored_search(const std::filesystem::path& file) {
  const Json architecture =
      parse_json(read_model_file(file).metadata["architecture"], file.string());
  return architecture.contains("search") ? architecture["search"] : Json();
}

/// A learned search plays as the agent that it was trained as, and in the sham if it learned there.
/// Nothing if that changes no key.
std::optional<Config> as_trained(const Config& agent, const GameSpec& spec) {
  const std::filesystem::path file = agent_model_file(agent, Needs::kSearch, spec);
  const Config search = Config::from_json(stored_search(file), file.string());
  if (!search.is_map()) return std::nullopt;
  std::optional<Config> changed;
  const auto take = [&](const char* key, const Config& source) {
    if (agent.has(key) && is_default(agent[key]) && agent[key].to_json() != source[key].to_json())
      changed = changed.value_or(agent).with(key, source[key]);
  };
  if (search["model"].text() == "sham") take("model", search);
  const std::string name = search["name"].text();
  if (name == agent["name"].text() || !name.starts_with("mctsnet") ||
      std::ranges::count(Agents::names(), name) == 0 ||
      !std::filesystem::exists(config_folder() / "agent" / (name + ".yaml"))) {
    return changed;
  }
  const Config own = compose({{config_folder()}, "accuracy", {"agent=" + name}}).job["agent"];
  take("name", own);
  take("simulation_temperature", own);
  return changed;
}

std::string model_name(const Config& agent, const AgentRecipe& recipe) {
  std::vector<std::string> names;
  if (recipe.needs != Needs::kNothing) names.push_back(agent["checkpoint"].text());
  if (recipe.value_file) names.push_back("values of " + agent["value_checkpoint"].text());
  if (agent.has("model") && agent["model"].text() != "rules")
    names.push_back("in " + agent["model"].text());
  return detail::join(names, ", ");
}

/// `copy` is read in place of `original`, whose keys it has.
Player seat_copy(const Config& original, const Config& copy, const GamePtr& game,
                 const Assignment& assignment) {
  Player player = seat_untuned(copy, game, assignment);
  copy.reject_unread();
  original.ignore();
  return player;
}

}  // namespace

Json Credits::json() const {
  const auto or_null = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
  return {
      {"model", or_null(model)}, {"constants", or_null(constants)}, {"inference", or_null(engine)}};
}

std::string Player::title() const {
  std::string text = describe_agent(agent);
  for (const std::string& credit : {credits.model, credits.constants}) {
    if (credit.empty()) continue;
    text = text.ends_with(')') ? fmt::format("{}, {})", text.substr(0, text.size() - 1), credit)
                               : fmt::format("{} ({})", text, credit);
  }
  return text;
}

Player Player::with(const Config& changed, const GamePtr& game) const {
  Player other{changed, Agents::make(changed, game), networks, credits};
  other.recipe.inference = recipe.inference;
  return other;
}

Player seat_untuned(const Config& agent, const GamePtr& game, const Assignment& assignment) {
  const AgentRecipe recipe = read_agent(agent, game);
  check_can_play(agent, recipe, *game, assignment);
  if (recipe.needs == Needs::kSearch) {
    const std::optional<Config> trained = as_trained(agent, recipe.planning_model.game->spec());
    if (trained) return seat_copy(agent, *trained, game, assignment);
  }
  const Networks networks = load_networks(agent, recipe);
  const char* const engine = networks.is_packed ? "eigen" : "torch";
  return {agent,
          recipe,
          networks,
          {.model = model_name(agent, recipe), .engine = networks.tower ? engine : ""}};
}

Player with_model_constants(const Player& player, const GamePtr& game, Purpose purpose) {
  const Networks& networks = player.networks;
  if (!networks.tuned.empty()) InputLog::note(networks.file / kTunedKey, networks.tuned);
  const TunedAgent tuned =
      with_tuned_constants(player.agent, grid_of(player.agent, game->spec(), purpose), purpose,
                           networks.tuned, networks.file);
  const bool is_same = tuned.agent.to_json() == player.agent.to_json();
  Player seated = is_same ? player : player.with(tuned.agent, game);
  seated.credits.constants = tuned.status;
  return seated;
}

Player seat_player(const Config& agent, const GamePtr& game, Purpose purpose,
                   const Assignment& assignment) {
  return with_model_constants(seat_untuned(agent, game, assignment), game, purpose);
}

AgentFactory load_agent(const Config& agent, const GamePtr& game, const Assignment& assignment) {
  return seat_player(agent, game, Purpose::kPlay, assignment).factory();
}

std::vector<Player> seat_players(const std::vector<Config>& agents, const GamePtr& game,
                                 const Assignment& assignment) {
  std::map<std::filesystem::path, Config> named;
  for (const Config& agent : agents) {
    if (!detail::names_own_checkpoint(agent)) continue;
    named.emplace(model_file(agent["checkpoint"].path()).lexically_normal(), agent["checkpoint"]);
  }
  const auto takes_named_model = [&](const Config& agent) {
    if (named.size() != 1 || !agent.has("checkpoint") || !is_default(agent["checkpoint"]))
      return false;
    const Needs needs = read_agent(agent, game).needs;
    return needs == Needs::kTower ||
           (needs == Needs::kSearch && !stored_search(named.begin()->first).is_null());
  };

  std::vector<Player> players;
  players.reserve(agents.size());
  for (const Config& agent : agents) {
    const Player untuned =
        takes_named_model(agent)
            ? seat_copy(agent, agent.with("checkpoint", named.begin()->second), game, assignment)
            : seat_untuned(agent, game, assignment);
    players.push_back(with_model_constants(untuned, game, Purpose::kPlay));
  }
  level_engines(players);
  return players;
}

RecordCheck playable_by(const std::vector<Player>& players, const GamePtr& game) {
  return [=](const PositionRecord& record) {
    for (const Player& player : players)
      check_can_play(player.agent, player.recipe, *game, {.records = std::span(&record, 1)});
  };
}

bool has_model_for(const Config& agent, const GamePtr& game) {
  const Config learned = agent["name"].text() == "auto"
                             ? agent["learned"].with("checkpoint", agent["checkpoint"])
                             : agent;
  const Needs needs = read_agent(learned, game).needs;
  if (needs == Needs::kNothing) return false;
  const std::filesystem::path file = detail::names_own_checkpoint(learned)
                                         ? model_file(learned["checkpoint"].path())
                                         : detail::pretrained_file(learned, needs, game->spec());
  return std::filesystem::exists(file) &&
         read_model_file(file).metadata["game"] == game->spec().identity();
}

bool is_timed_on_any_engine(const Config& agent) {
  return agent.has("seconds") && !agent["seconds"].is_null() && agent.has("inference") &&
         agent["inference"].text() == "auto";
}

void level_engines(std::span<Player> players) {
  const auto is_slowed = [](const Player& player) {
    return player.recipe.budget && player.recipe.budget->seconds &&
           player.credits.engine == "torch";
  };
  if (std::ranges::none_of(players, is_slowed)) return;
  for (Player& player : players) {
    if (!is_timed_on_any_engine(player.agent) || player.credits.engine != "eigen") continue;
    spdlog::info("{} runs on LibTorch, as another that is timed does", player.title());
    player.recipe.inference = Inference::kTorch;
    player.networks = load_networks(player.networks.file, player.recipe);
    player.credits.engine = "torch";
  }
}

}  // namespace mctsnet
