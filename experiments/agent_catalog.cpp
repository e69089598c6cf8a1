// Each built-in agent's config keys, turned into its settings.

#include "baselines/evaluators.h"
#include "baselines/puct.h"
#include "baselines/simple_agents.h"
#include "baselines/uct.h"
#include "experiments/agents.h"
#include "games/sham.h"
#include "mctsnet/agent.h"

namespace mctsnet {
namespace {

using Needs = AgentRecipe::Needs;

double read_temperature(const Config& config) { return config.number(0, 1e6); }

Budget read_budget(const Config& agent) {
  Budget budget{.simulations = agent["simulations"].integer(0, Budget::kMaxSimulations)};
  if (!agent["seconds"].is_null()) budget.seconds = agent["seconds"].number(0, 86'400);
  return budget;
}

TreeSearchSettings read_tree_search(const Config& agent) {
  return {
      .budget = read_budget(agent),
      .move_rule = agent["move_rule"].choice<MoveRule>({{"visits", MoveRule::kVisits},
                                                        {"mean", MoveRule::kMean},
                                                        {"lower_bound", MoveRule::kLowerBound}}),
      .temperature = read_temperature(agent["temperature"]),
      .reuse_subtree = agent["reuse_subtree"].boolean(),
      .solver = agent["solver"].boolean()};
}

/// A recipe whose agents come from `make(networks)`.
template <class Make>
AgentRecipe recipe_of(AgentRecipe recipe, Make make) {
  recipe.build = [make](const Networks& networks) -> AgentFactory {
    return [make, networks] { return make(networks); };
  };
  return recipe;
}

AgentRecipe random_recipe(const Config& /*agent*/, const GamePtr& game) {
  return recipe_of({}, [game](const Networks&) { return make_random_agent(game); });
}

AgentRecipe perfect_recipe(const Config& /*agent*/, const GamePtr& game) {
  return recipe_of({}, [game, solvers = solvers_for(game)](const Networks&) {
    return make_perfect_agent(game, solvers());
  });
}

AgentRecipe policy_recipe(const Config& agent, const GamePtr& game) {
  const double temperature = read_temperature(agent["temperature"]);
  return recipe_of({.needs = Needs::kTower}, [=](const Networks& networks) {
    return make_policy_agent(game, networks.evaluator, temperature);
  });
}

AgentRecipe uct_recipe(const Config& agent, const GamePtr& game) {
  const UctSettings settings{.search = read_tree_search(agent),
                             .exploration = agent["exploration"].number(0, 1e6)};
  const auto needs =
      agent["leaves"].choice<Needs>({{"rollout", Needs::kNothing}, {"network", Needs::kTower}});
  return recipe_of(
      {.needs = needs, .budget = settings.search.budget}, [=](const Networks& networks) {
        return make_uct(game,
                        needs == Needs::kTower ? networks.evaluator : make_rollout_evaluator(game),
                        settings);
      });
}

AgentRecipe puct_recipe(const Config& agent, const GamePtr& game) {
  PuctSettings settings{.search = read_tree_search(agent),
                        .exploration = agent["exploration"].number(0, 1e6),
                        .first_play = agent["first_play"].choice<FirstPlay>(
                            {{"parent", FirstPlay::kParentValue}, {"zero", FirstPlay::kZero}}),
                        .first_play_offset = agent["first_play_offset"].number(-1e6, 1e6),
                        .scale_values = agent["scale_values"].boolean()};
  settings.search.noise_weight = agent["noise_weight"].number(0, 1);
  settings.search.noise_concentration = agent["noise_concentration"].number(1e-3, 1e3);
  return recipe_of(
      {.needs = Needs::kTower, .budget = settings.search.budget},
      [=](const Networks& networks) { return make_puct(game, networks.evaluator, settings); });
}

AgentRecipe mctsnet_recipe(const Config& agent, const GamePtr& game) {
  const MctsNetSettings settings{
      .budget = read_budget(agent),
      .simulation_temperature = read_temperature(agent["simulation_temperature"]),
      .temperature = read_temperature(agent["temperature"]),
      .reuse_subtree = agent["reuse_subtree"].boolean()};
  const GamePtr model = agent["model"].one_of({"rules", "sham"}) == "sham" ? make_sham(game) : game;
  return recipe_of({.needs = Needs::kSearch, .budget = settings.budget, .model = model},
                   [=](const Networks& networks) {
                     return make_mctsnet_agent(model, networks.search, settings);
                   });
}

const bool registered =
    Agents::add("random", random_recipe) && Agents::add("perfect", perfect_recipe) &&
    Agents::add("policy", policy_recipe) && Agents::add("uct", uct_recipe) &&
    Agents::add("puct", puct_recipe) && Agents::add("mctsnet", mctsnet_recipe) &&
    Agents::add("mctsnet_plain", mctsnet_recipe) && Agents::add("mctsnet_gated", mctsnet_recipe);

}  // namespace
}  // namespace mctsnet
