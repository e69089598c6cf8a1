#include "experiments/trainers/plan.h"

#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include "experiments/trainers/footprint.h"

namespace mctsnet::detail {
namespace {

/// Returns the parts that came from `init`.
std::vector<std::string> initialise(const Model& model, const Config& config,
                                    const GameSpec& spec) {
  std::vector<std::string> parts = read_parts(config["init_parts"], model.parts());
  if (config["init"].is_null()) {
    if (!parts.empty()) config["init_parts"].fail("needs init, the model to take them from");
    return {};
  }
  return model.take_parts(model_file(config["init"].path()), spec, std::move(parts));
}

/// Refuses now what would otherwise fail, or be useless, after the tower has trained.
void check_search_stage(const Config& trainer, const Stage& stage, const Estimator& estimator,
                        const Model& model, bool has_trained_tower, int shards) {
  estimator.returns(
      torch::zeros({2, estimator.searches_per_root() * stage.settings().batch / shards}), 0);
  const auto trains = [&](const std::string& part) { return stage.trains(part); };
  if (!has_trained_tower && !trains("tower")) {
    trainer["search"]["frozen"].fail(
        "would freeze the tower at its random weights; set it to [], or give init, or a "
        "trainer.tower_share above 0");
  }
  if (std::ranges::none_of(model.parts(), trains)) {
    trainer["search"]["frozen"].fail("leaves nothing to train");
  }
}

AgentRecipe read_trainee(const Config& agent, const GamePtr& game) {
  AgentRecipe recipe = read_agent(agent, game);
  if (recipe.needs == AgentRecipe::Needs::kNothing) {
    agent["name"].fail("this agent, as configured, has no network to train");
  }
  if (names_own_checkpoint(agent)) {
    agent["checkpoint"].fail("training does not read this; start from a model with init=FILE");
  }
  return recipe;
}

}  // namespace

bool has_checkpoint(const Checkpoint& model, const Config& config, const GameSpec& spec,
                    const TrainerSettings& settings) {
  if (config["resume"].is_null()) return false;
  const std::filesystem::path folder = config["resume"].path();
  if (std::filesystem::exists(folder / kCheckpointFile)) {
    check_resumable(model, spec, settings, folder);
    return true;
  }
  if (std::filesystem::exists(folder / kModelFile)) {
    throw InputError("{0}: has a model but no {1} to go on from; start a new run with init={0}",
                     folder.string(), kCheckpointFile);
  }
  return false;
}

Trainee::Trainee(const Config& config, const GameSpec& spec, bool searches,
                 const TrainerSettings& settings)
    : model(spec, config["network"], searches ? std::optional(config["agent"]) : std::nullopt,
            settings.seed),
      goes_on(has_checkpoint(model.to_checkpoint(), config, spec, settings)) {
  if (!goes_on) taken = initialise(model, config, spec);
}

void Trainee::announce() const {
  if (!taken.empty()) spdlog::info("taken from init: {}", fmt::join(taken, ", "));
}

ImitationPlan::ImitationPlan(const Config& config, const GamePtr& game,
                             const TrainerSettings& settings)
    : recipe(read_trainee(config["agent"], game)),
      trainee(config, game->spec(), searches(), settings),
      search(read_search_stage(config["trainer"], settings.shards,
                               searches() ? recipe.budget->simulations : 0)) {
  const Config trainer = config["trainer"];
  const Model& model = trainee.model;
  const LossPtr loss = Losses::make(trainer["loss"], game->spec());
  const EstimatorPtr estimator = Estimators::make(trainer["estimator"]);
  const std::int64_t tower_steps = read_tower_steps(trainer["tower_share"], settings.steps);
  stages.push_back({.stage = make_tower_stage(game, model.tower(), loss,
                                              read_tower_stage(trainer, settings.shards)),
                    .last_step = searches() ? tower_steps : settings.steps,
                    .model = model.tower_alone().to_checkpoint(),
                    .own_file = kTowerFile});
  has_trained_tower = trainee.goes_on || !searches() || tower_steps > 0 || settings.steps == 0 ||
                      std::ranges::count(trainee.taken, "tower") > 0;
  if (stages.front().last_step > 0) {
    check_tower_stage_fits(config, *game, model.tower_alone(), *stages.front().stage);
  }
  if (!searches()) return;
  stages.push_back(
      {.stage = make_search_stage(recipe.planning_model, model.search(), loss, estimator, search),
       .last_step = settings.steps,
       .model = model.to_checkpoint()});
  check_search_stage(trainer, *stages.back().stage, *estimator, model, has_trained_tower,
                     settings.shards);
  if (tower_steps == settings.steps) return;
  const double most_simulations = std::max(search.simulations.start, search.simulations.end);
  check_search_stage_fits(config, *game, model, *stages.back().stage,
                          estimator->searches_per_root(), static_cast<int>(most_simulations));
}

void ImitationPlan::announce() const {
  if (searches() && stages.front().last_step == stages.back().last_step) {
    spdlog::warn("the search gets no steps, and stays untrained");
  }
  trainee.announce();
}

}  // namespace mctsnet::detail
