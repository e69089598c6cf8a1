#include "train/config/checks.h"

#include "agents/agents.h"
#include "eval/keys.h"
#include "mctsnet/gradient_checks.h"
#include "nets/device.h"
#include "train/config/keys.h"

namespace mctsnet {

std::function<std::vector<Finding>()> prepare_gradient_checks(const Config& config,
                                                              const GamePtr& game) {
  const Config agent = config["agent"];
  const AgentRecipe recipe = read_agent(agent, game);
  if (recipe.needs != AgentRecipe::Needs::kSearch)
    agent["name"].fail("has no learned search to check");
  if (detail::names_own_checkpoint(agent))
    agent["checkpoint"].fail("the checks use random weights");
  if (!hardware().is_plain())
    config["device"].fail("the checks run on the CPU; set device=cpu and leave precision");
  const Model model(game->spec(), config["network"], agent, read_seed(config["seed"]));
  const Objective objective{Losses::make(config["trainer"]["loss"], game->spec()),
                            Estimators::make(config["trainer"]["estimator"])};
  const PlanningModel planning = recipe.planning_model;
  objective.attach(model.search()->shapes, planning.perceive ? nullptr : game);
  TraceSettings settings = detail::read_trace_settings(agent, config["trainer"]);
  settings.simulations = config["simulations"].integer(2, 1000);
  return [=] {
    return check_gradients(model, objective, *planning.game,
                           planning.perceived(sample_turns(*game).positions), settings);
  };
}

}  // namespace mctsnet
