#include "cli/commands/compare_lineup.h"

#include <map>
#include <optional>

#include <nlohmann/json.hpp>

#include "eval/keys.h"

namespace mctsnet::cli {
namespace {

using Needs = AgentRecipe::Needs;

constexpr std::array kBudgetKeys{"simulations", "seconds", "calls"};

/// A baseline with no budget of its own gets the compared agent's, and whatever else helps that.
Config with_means_of(const Config& subject, Config baseline) {
  const auto is_unset = [&](const char* key) {
    return !baseline.has(key) || baseline[key].is_null() || is_default(baseline[key]);
  };
  std::vector keys{"reuse_subtree", "transpositions", "proofs"};
  if (std::ranges::all_of(kBudgetKeys, is_unset))
    keys.insert(keys.end(), kBudgetKeys.begin(), kBudgetKeys.end());
  for (const char* key : keys) {
    if (subject.has(key) && !subject[key].is_null() && baseline.has(key) && is_unset(key))
      baseline = baseline.with(key, subject[key]);
  }
  if (!baseline.has("simulations") || !baseline["simulations"].is_null()) return baseline;
  constexpr int kUsualSimulations = 25;
  return baseline.with("simulations", subject.has("simulations")
                                          ? subject["simulations"]
                                          : Config::from_json(kUsualSimulations, "compare"));
}

/// A default baseline that cannot play here is left out, where one that was asked for is an error.
std::optional<std::string_view> why_left_out(const Config& baseline, const Config& subject,
                                             const GameSpec& spec) {
  if (!baseline.has("name") || !baseline.has("checkpoint") || !baseline["checkpoint"].is_null())
    return std::nullopt;
  const std::string name = baseline["name"].text();
  if (name == "best_first" && !spec.is_puzzle) return "is of a baseline that plays only in puzzles";
  const bool is_timed = subject.has("seconds") && !subject["seconds"].is_null();
  if (name == "gumbel" && is_timed && baseline["simulations"].is_null() &&
      baseline["calls"].is_null()) {
    return "is of a baseline that is left out on a time budget";
  }
  return std::nullopt;
}

}  // namespace

std::string ComparedRow::title() const {
  const Budget budget = player.recipe.budget.value_or(Budget());
  if (budget.clock) return fmt::format("{} at {} calls a game", label, budget.clock->calls);
  return budget.seconds ? fmt::format("{} at {} s a move", label, *budget.seconds)
                        : fmt::format("{} at {} simulations", label, budget.simulations);
}

ComparedLineup::ComparedLineup(const Config& config, GamePtr game, const Assignment& assignment)
    : game_(std::move(game)), assignment_(assignment) {
  const Config agent = config["agent"];
  std::vector<std::string> baselines;
  for (const auto& [label, baseline] : config["baselines"].entries()) {
    // With its group left out, only the keys that compare.yaml sets are left of it.
    if (baseline.is_null() || !(baseline.has("name") || baseline.is_from_command_line())) {
      baseline.ignore();
      continue;
    }
    if (const auto reason = why_left_out(baseline, agent, game_->spec())) {
      pass_over(baseline, *reason);
    } else {
      add(config, label, with_means_of(agent, baseline), label);
      baselines.push_back(label);
    }
    baseline.ignore();
  }
  if (baselines.empty()) config["baselines"].fail("needs at least one agent");
  const auto takes_part = [&](const std::string& label) {
    return std::ranges::count(baselines, label) > 0;
  };
  const std::string name = agent["name"].text();
  add(config, takes_part(name) ? name + " (agent)" : name, agent, "agent");

  // What the shipped config says of a baseline is dropped with it.
  for (const auto& [label, budgets] : config["comparison"]["extra_simulations"].entries()) {
    if (label != "agent" && !takes_part(label)) pass_over(budgets, "is of no baseline");
  }
  const Config reference = config["comparison"]["reference"];
  reference_ = takes_part(reference.text()) || !is_default(reference) ? reference.one_of(baselines)
                                                                      : baselines.back();
}

void ComparedLineup::add(const Config& config, const std::string& label, Config agent,
                         const std::string& key) {
  const Config subject = config["agent"];
  const AgentRecipe recipe = read_agent(agent, game_);
  check_can_play(agent, recipe, *game_, assignment_);
  const bool can_share =
      recipe.needs == Needs::kTower ||
      (recipe.needs == Needs::kSearch && read_agent(subject, game_).needs == Needs::kSearch);
  const bool takes_runs_model =
      can_share && (agent["checkpoint"].is_null() || is_default(agent["checkpoint"]));
  if (recipe.needs == Needs::kSearch && !can_share && agent["checkpoint"].is_null())
    agent["checkpoint"].fail("a baseline that is a learned search needs a model of its own");
  if (takes_runs_model && key != "agent") {
    agent = agent.with("checkpoint", subject["checkpoint"]);
    read_agent(agent, game_);
  }
  Entrant entrant{.label = label, .agent = agent};
  if (!takes_runs_model || !subject["checkpoint"].is_null())
    entrant.player = seat_untuned(agent, game_, assignment_);
  if (key != "agent") {
    for (const auto& [name, part] : agent.entries()) {  // The model brings its own networks.
      if (!entrant.player && part.is_map() && name != "grid") pass_over(part, "is the model's");
    }
    agent.reject_unread();
  }

  // Time or a clock comes after any count, and an agent that does not search has no other budget.
  const Budget own = recipe.budget.value_or(Budget());
  std::map<int, Config> budgets{
      {own.counts_simulations() ? own.simulations : Budget::kMaxSimulations + 1,
       Config::from_json(nullptr, "")}};
  const Config extra = config["comparison"]["extra_simulations"];
  for (const Config& simulations : extra.has(key) ? extra[key].items() : std::vector<Config>()) {
    const int count = simulations.integer(0, Budget::kMaxSimulations);
    if (recipe.budget && agent.has("simulations")) budgets.emplace(count, simulations);
  }
  for (const auto& [rank, budget] : budgets) entrant.budgets.push_back(budget);
  entrants_.push_back(std::move(entrant));
}

std::vector<ComparedRow> ComparedLineup::rows(const std::filesystem::path& trained,
                                              Purpose purpose) const {
  std::vector<ComparedRow> rows;
  std::vector<Player> players;
  for (const Entrant& entrant : entrants_) {
    std::optional<Player> seated = entrant.player;
    if (!seated) {
      const Config model = Config::from_json(trained.string(), "the run");
      seated = seat_untuned(entrant.agent.with("checkpoint", model), game_);
      seated->credits.model.replace(0, trained.string().size(), "this run's");
    }
    for (const Config& budget : entrant.budgets) {
      Player player = *seated;
      if (!budget.is_null()) {
        Config agent = player.agent;
        for (const char* key : kBudgetKeys) {
          if (agent.has(key)) agent = agent.with(key, Config::from_json(nullptr, ""));
        }
        player = player.with(agent.with("simulations", budget), game_);
      }
      players.push_back(with_model_constants(player, game_, purpose));
      rows.push_back({entrant.label, player, budget.is_null(), !entrant.player});
    }
  }
  level_engines(players);
  for (std::size_t row = 0; row < rows.size(); ++row) rows[row].player = players[row];
  return rows;
}

}  // namespace mctsnet::cli
