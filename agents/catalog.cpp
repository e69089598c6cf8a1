// Each built-in agent's config keys, turned into its settings.

#include "agents/agents.h"
#include "baselines/best_first.h"
#include "baselines/evaluators.h"
#include "baselines/gumbel.h"
#include "baselines/minimax.h"
#include "baselines/puct.h"
#include "baselines/repeats.h"
#include "baselines/simple_agents.h"
#include "baselines/uct.h"
#include "core/child_process.h"
#include "eval/keys.h"
#include "mctsnet/agent.h"
#include "play/gtp_agent.h"

namespace mctsnet {
namespace {

using Needs = AgentRecipe::Needs;
/// What values a search's leaves, given the agent's networks. May give null.
using LeafSource = std::function<EvaluatorPtr(const Networks&)>;

double read_temperature(const Config& config) { return config.number(0, 1e6); }

Budget read_budget(const Config& agent) {
  Budget budget{.simulations = agent["simulations"].integer(0, Budget::kMaxSimulations)};
  if (!agent["seconds"].is_null()) budget.seconds = agent["seconds"].number(0, 86'400);
  const Clock clock{.pace = agent["pace"].number(0, Clock::kMaxPace),
                    .focus = agent["focus"].number(0, 8)};
  if (agent["calls"].is_null()) return budget;
  if (budget.seconds) agent["calls"].fail("is a budget, and so is seconds; give one");
  budget.clock.emplace(clock).calls = agent["calls"].integer(0, Clock::kMaxCalls);
  return budget;
}

/// Null is a depth that takes about a second a move at most.
int read_depth(const Config& depth, const GameSpec& spec) {
  if (!depth.is_null()) return depth.integer(1, MinimaxSettings::kMaxDepth);
  return spec.max_plies <= 9 ? 9 : spec.actions <= 16 ? 6 : 2;
}

bool read_reuse(const Config& agent, const PlanningModel& model) {
  const bool reuses = agent["reuse_subtree"].boolean();
  if (reuses && model.perceive) {
    agent["reuse_subtree"].fail("a world model's tree is imagined, so each move starts afresh");
  }
  return reuses;
}

bool read_proofs(const Config& agent, const PlanningModel& model) {
  const bool proves = agent["proofs"].boolean();
  if (proves && model.perceive)
    agent["proofs"].fail("a world model's games are imagined, and prove nothing");
  return proves;
}

TreeSearchSettings read_tree_search(const Config& agent, const PlanningModel& model) {
  const TreeSearchSettings settings{
      .budget = read_budget(agent),
      .move_rule = agent["move_rule"].choice<MoveRule>({{"visits", MoveRule::kVisits},
                                                        {"mean", MoveRule::kMean},
                                                        {"lower_bound", MoveRule::kLowerBound},
                                                        {"minimax", MoveRule::kMinimax}}),
      .temperature = read_temperature(agent["temperature"]),
      .reuse_subtree = read_reuse(agent, model),
      .proves_outcomes = agent["solver"].boolean(),
      .minimax_depth = read_depth(agent["minimax_depth"], model.game->spec()),
      .transpositions = agent["transpositions"].boolean(),
      .follows_proofs = read_proofs(agent, model)};
  if (settings.move_rule == MoveRule::kMinimax) check_minimax_fits(model.game->spec());
  return settings;
}

/// For a classic search: its `model` and its `value_reading`.
AgentRecipe read_planner(const Config& agent, const GamePtr& game) {
  const auto reading = agent["value_reading"].choice<ValueReading>(
      {{"expected", ValueReading::kExpected}, {"class", ValueReading::kClass}});
  if (reading == ValueReading::kClass && !game->spec().win_draw_loss) {
    agent["value_reading"].fail("needs a game of two players that is won, drawn or lost");
  }
  return {.planning_model = load_planning_model(agent["model"], game), .reading = reading};
}

/// `leaves` is network, exact, or the search's own way, `plain`.
LeafSource read_leaves(const Config& leaves, const std::string& plain, AgentRecipe& recipe) {
  const GamePtr game = recipe.planning_model.game;
  const std::string kind = leaves.one_of({plain, "network", "exact"});
  if (kind == "network") {
    recipe.needs = Needs::kTower;
    recipe.heads = {.policy = false};
    return [](const Networks& networks) { return networks.evaluator; };
  }
  if (kind == "exact") {
    if (recipe.planning_model.perceive)
      leaves.fail("no solver knows the positions of a world model");
    recipe.solves = true;
    return [game, solvers = solvers_for(game)](const Networks&) {
      return make_exact_evaluator(game, solvers);
    };
  }
  return
      [=](const Networks&) { return kind == "rollout" ? make_rollout_evaluator(game) : nullptr; };
}

/// A recipe whose agents come from `make(game to plan in, networks)`.
template <class Make>
AgentRecipe recipe_of(AgentRecipe recipe, const Make& make) {
  recipe.build = [make, model = recipe.planning_model](const Networks& networks) -> AgentFactory {
    return [=] { return plan_in(model, make(model.game, networks)); };
  };
  return recipe;
}

AgentRecipe random_recipe(const Config& /*agent*/, const GamePtr& real) {
  return recipe_of({.planning_model = {real}, .follows_policy = true},
                   [](const GamePtr& game, const Networks&) { return make_random_agent(game); });
}

AgentRecipe perfect_recipe(const Config& agent, const GamePtr& real) {
  const SolverFactory solvers = solvers_for(real, read_solver_limits(agent["limits"]));
  return recipe_of(
      {.planning_model = {real}, .solves = true, .needed_solvers = solvers, .follows_policy = true},
      [=](const GamePtr& game, const Networks&) { return make_perfect_agent(game, solvers()); });
}

AgentRecipe policy_recipe(const Config& agent, const GamePtr& real) {
  return make_policy_recipe(real, read_temperature(agent["temperature"]));
}

AgentRecipe minimax_recipe(const Config& agent, const GamePtr& real) {
  check_minimax_fits(real->spec());
  AgentRecipe recipe = read_planner(agent, real);
  recipe.follows_policy = true;
  const LeafSource leaves = read_leaves(agent["leaves"], "zero", recipe);
  const MinimaxSettings settings{.depth = read_depth(agent["depth"], real->spec()),
                                 .alpha_beta = agent["alpha_beta"].boolean(),
                                 .order_moves = agent["order_moves"].boolean()};
  return recipe_of(recipe, [=](const GamePtr& game, const Networks& networks) {
    return make_minimax(game, leaves(networks), settings);
  });
}

AgentRecipe uct_recipe(const Config& agent, const GamePtr& real) {
  AgentRecipe recipe = read_planner(agent, real);
  const LeafSource leaves = read_leaves(agent["leaves"], "rollout", recipe);
  const UctSettings settings{.search = read_tree_search(agent, recipe.planning_model),
                             .exploration = agent["exploration"].number(0, 1e6)};
  recipe.budget = settings.search.budget;
  return recipe_of(recipe, [=](const GamePtr& game, const Networks& networks) {
    return make_uct(game, leaves(networks), settings);
  });
}

AgentRecipe puct_recipe(const Config& agent, const GamePtr& real) {
  AgentRecipe recipe = read_planner(agent, real);
  PuctSettings settings{.search = read_tree_search(agent, recipe.planning_model),
                        .exploration = agent["exploration"].number(0, 1e6),
                        .first_play = agent["first_play"].choice<FirstPlay>(
                            {{"parent", FirstPlay::kParentValue}, {"zero", FirstPlay::kZero}}),
                        .first_play_offset = agent["first_play_offset"].number(-1e6, 1e6),
                        .scale_values = agent["scale_values"].boolean(),
                        .variance_scale = agent["variance_scale"].number(0, 1)};

  settings.search.noise_weight = agent["noise_weight"].number(0, 1);
  settings.search.noise_concentration = agent["noise_concentration"].number(1e-3, 1e3);
  recipe.needs = Needs::kTower;
  recipe.budget = settings.search.budget;
  const bool has_prior = agent["prior"].one_of({"network", "uniform"}) == "network";
  recipe.heads.policy = has_prior;
  if (const Config file = agent["value_checkpoint"]; !file.is_null()) {
    recipe.value_file = model_file(file.path());
  }
  return recipe_of(recipe, [=](const GamePtr& game, const Networks& networks) {
    return make_puct(
        game,
        has_prior ? networks.evaluator : make_uniform_prior_evaluator(game, networks.evaluator),
        settings);
  });
}

AgentRecipe gumbel_recipe(const Config& agent, const GamePtr& real) {
  AgentRecipe recipe = read_planner(agent, real);
  recipe.needs = Needs::kTower;
  recipe.budget = read_budget(agent);
  if (recipe.budget->seconds) {
    agent["seconds"].fail("sequential halving shares out a known budget; give simulations instead");
  }
  const GumbelSettings settings{
      .simulations = recipe.budget->simulations,
      .gumbel_scale = agent["gumbel_scale"].number(0, 1e6),
      .considered_moves = agent["considered_moves"].integer(1, kMaxActions),
      .visit_offset = agent["visit_offset"].number(0, 1e6),
      .value_scale = agent["value_scale"].number(0, 1e6),
      .reuse_subtree = read_reuse(agent, recipe.planning_model),
      .transpositions = agent["transpositions"].boolean(),
      .follows_proofs = read_proofs(agent, recipe.planning_model),
      .clock = recipe.budget->clock};
  return recipe_of(recipe, [=](const GamePtr& game, const Networks& networks) {
    return make_gumbel(game, networks.evaluator, settings);
  });
}

AgentRecipe best_first_recipe(const Config& agent, const GamePtr& real) {
  check_best_first_fits(real->spec());
  const BestFirstSettings settings{.calls = agent["calls"].integer(0, Clock::kMaxCalls),
                                   .value_weight = agent["value_weight"].number(0, 1000),
                                   .prior_weight = agent["prior_weight"].number(0, 1000)};
  return recipe_of({.needs = Needs::kTower,
                    .budget = Budget{.clock = Clock{settings.calls}},
                    .planning_model = {real}},
                   [=](const GamePtr& game, const Networks& networks) {
                     return make_best_first(game, networks.evaluator, settings);
                   });
}

AgentRecipe mctsnet_recipe(const Config& agent, const GamePtr& real) {
  const PlanningModel model = load_planning_model(agent["model"], real);
  const MctsNetSettings settings{
      .budget = read_budget(agent),
      .simulation_temperature = read_temperature(agent["simulation_temperature"]),
      .temperature = read_temperature(agent["temperature"]),
      .reuse_subtree = read_reuse(agent, model),
      .transpositions = agent["transpositions"].boolean(),
      .follows_proofs = read_proofs(agent, model),
      .trusts_learned_doubt = agent["learned_doubt"].boolean(),
      .imagines = bool(model.perceive)};
  return recipe_of({.needs = Needs::kSearch, .budget = settings.budget, .planning_model = model},
                   [=](const GamePtr& game, const Networks& networks) {
                     return make_mctsnet_agent(game, networks.search, settings,
                                               networks.packed_search);
                   });
}

AgentRecipe gtp_recipe(const Config& agent, const GamePtr& real) {
  const Config command = agent["command"];
  GtpAgentSettings settings{.timeout = agent["timeout"].number(1e-3, 1e6)};
  if (command.is_list()) {
    for (const Config& word : command.items()) settings.command.push_back(word.text());
  } else if (!command.is_null()) {
    settings.command = command_words(command.text());
  }
  if (settings.command.empty())
    command.fail("needs the engine's command, such as 'gnugo --mode gtp'");
  return {.planning_model = {real},
          .build = [agents = make_gtp_agents(real, settings)](const Networks&) { return agents; }};
}

/// The same recipe, which also obeys `repeat_penalty` and `repeat_merit`.
template <AgentRecipe (*kRead)(const Config&, const GamePtr&)>
AgentRecipe minding_repeats(const Config& agent, const GamePtr& real) {
  AgentRecipe recipe = kRead(agent, real);
  const RepeatSettings settings{
      .penalty = agent["repeat_penalty"].number(0, 1e6),
      .by_value = agent.has("repeat_merit") &&
                  agent["repeat_merit"].one_of({"policy", "value"}) == "value"};
  if (settings.penalty == 0) return recipe;
  recipe.follows_policy = false;
  recipe.build = [=, build = recipe.build](const Networks& networks) -> AgentFactory {
    return [=, make = build(networks)] { return avoid_repeats(real, make(), settings); };
  };
  return recipe;
}

const bool registered = Agents::add("gtp", gtp_recipe) && Agents::add("random", random_recipe) &&
                        Agents::add("perfect", perfect_recipe) &&
                        Agents::add("policy", minding_repeats<policy_recipe>) &&
                        Agents::add("minimax", minimax_recipe) &&
                        Agents::add("uct", minding_repeats<uct_recipe>) &&
                        Agents::add("puct", minding_repeats<puct_recipe>) &&
                        Agents::add("gumbel", minding_repeats<gumbel_recipe>) &&
                        Agents::add("best_first", minding_repeats<best_first_recipe>) &&
                        Agents::add("mctsnet", minding_repeats<mctsnet_recipe>) &&
                        Agents::add("mctsnet_plain", minding_repeats<mctsnet_recipe>) &&
                        Agents::add("mctsnet_gated", minding_repeats<mctsnet_recipe>);

}  // namespace

AgentRecipe make_policy_recipe(const GamePtr& real, double temperature) {
  return recipe_of({.needs = Needs::kTower,
                    .planning_model = {real},
                    .heads = {.value = false},
                    .follows_policy = temperature == 1},
                   [=](const GamePtr& game, const Networks& networks) {
                     return make_policy_agent(game, networks.evaluator, temperature,
                                              networks.has_values);
                   });
}

}  // namespace mctsnet
