#include "experiments/training.h"

#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include "baselines/simple_agents.h"
#include "core/config/compose.h"
#include "experiments/agents.h"
#include "experiments/settings.h"
#include "experiments/trainer_keys.h"

namespace mctsnet {
namespace {

/// Whether this is a resumed run that has one. It is checked now, before the folder is touched.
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

/// Returns the parts that came from `init`.
std::vector<std::string> initialise(const Model& model, const Config& config,
                                    const GameSpec& spec) {
  std::vector<std::string> parts = detail::read_parts(config["init_parts"], model.parts());
  if (config["init"].is_null()) {
    if (!parts.empty()) config["init_parts"].fail("needs init, the model to take them from");
    return {};
  }
  return model.take_parts(model_file(config["init"].path()), spec, std::move(parts));
}

/// Named by all that the tower stage's weights and metrics depend on.
std::string tower_file_name(const Config& config, const DataSets& data, std::int64_t steps) {
  std::string description =
      fmt::format("{} {} {}", steps, data.path(Split::kTrain).filename().string(),
                  data.path(Split::kValidation).filename().string());
  for (const char* key : {"network", "seed", "init", "init_parts"})
    description += to_yaml(config[key]);
  for (const char* key :
       {"tower", "loss", "symmetries", "shards", "checkpoint_every", "log_every"}) {
    description += to_yaml(config["trainer"][key]);
  }
  return fmt::format("tower-{:016x}.safetensors", hash_bytes(description));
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

TrainingData data_for_training(const GamePtr& game, const DataSets& data, ThreadPool& pool) {
  return {game, data.get(Split::kTrain, pool), data.get(Split::kValidation, pool)};
}

AgentRecipe read_trainee(const Config& agent, const GamePtr& game) {
  AgentRecipe recipe = read_agent(agent, game);
  if (recipe.needs == AgentRecipe::Needs::kNothing) {
    agent["name"].fail("this agent, as configured, has no network to train");
  }
  if (!agent["checkpoint"].is_null() && agent["checkpoint"].text() != "pretrained") {
    agent["checkpoint"].fail("training does not read this; start from a model with init=FILE");
  }
  return recipe;
}

Training prepare_supervised(const Config& config, const GamePtr& game, const DataSets& data) {
  const GameSpec& spec = game->spec();
  const Config trainer = config["trainer"];
  const AgentRecipe recipe = read_trainee(config["agent"], game);
  const bool searches = recipe.needs == AgentRecipe::Needs::kSearch;

  TrainerSettings settings = detail::read_trainer(trainer, read_seed(config["seed"]));
  settings.dagger = detail::read_dagger(trainer["dagger"], data.settings());
  if (!config["positions"].is_null()) settings.data_identity = data.path(Split::kTrain).stem();
  const Model model(spec, config["network"],
                    searches ? std::optional(config["agent"]) : std::nullopt, settings.seed);
  const bool goes_on = has_checkpoint(model.to_checkpoint(), config, spec, settings);
  const std::vector<std::string> taken =
      goes_on ? std::vector<std::string>() : initialise(model, config, spec);
  const LossPtr loss = LossKinds::make(trainer["loss"], spec);
  const EstimatorPtr estimator = Estimators::make(trainer["estimator"]);
  const std::int64_t tower_steps = detail::read_tower_steps(trainer["tower_share"], settings.steps);
  const StageSettings tower = detail::read_tower_stage(trainer, settings.shards);
  const SearchStageSettings search = detail::read_search_stage(
      trainer, settings.shards, searches ? recipe.budget->simulations : 0);

  const EvaluatorPtr heads = make_network_evaluator(game, model.tower());
  std::vector<PlannedStage> plan{{.stage = make_tower_stage(game, model.tower(), loss, tower),
                                  .last_step = searches ? tower_steps : settings.steps,
                                  .model = model.tower_alone().to_checkpoint(),
                                  .own_file = kTowerFile,
                                  .learner = [=] { return make_policy_agent(game, heads, 0); }}};
  const bool has_trained_tower = goes_on || !searches || tower_steps > 0 || settings.steps == 0 ||
                                 std::ranges::count(taken, "tower") > 0;
  if (searches) {
    plan.push_back(
        {.stage = make_search_stage(recipe.model, model.search(), loss, estimator, search),
         .last_step = settings.steps,
         .model = model.to_checkpoint(),
         .learner = recipe.build({.search = model.search()})});
    check_search_stage(trainer, *plan.back().stage, *estimator, model, has_trained_tower,
                       settings.shards);
  }
  // Only then is a tower stage known from its weights and its length alone.
  const bool can_share =
      searches && tower_steps > 0 && !settings.pause_at && !settings.dagger && !tower.stop_at_loss;

  return {.has_trained_tower = has_trained_tower, .run = [=](const Workplace& workplace) {
            if (searches && tower_steps == settings.steps) {
              spdlog::warn("the search gets no steps, and stays untrained");
            }
            if (!taken.empty()) spdlog::info("taken from init: {}", fmt::join(taken, ", "));
            TrainerSettings here = settings;
            if (workplace.shared_folder && can_share) {
              here.shared_tower =
                  *workplace.shared_folder / tower_file_name(config, data, tower_steps);
            }
            return train_in_stages(plan, data_for_training(game, data, workplace.pool), here,
                                   workplace.folder, workplace.pool);
          }};
}

Training prepare_world_model(const Config& config, const GamePtr& game, const DataSets& data) {
  const GameSpec& spec = game->spec();
  const Config trainer = config["trainer"];
  config["agent"].ignore();  // A world model belongs to no agent.
  for (const char* key : {"tower_share", "search"}) {
    if (config.has("experiment") && trainer.has(key)) trainer[key].ignore();
  }
  if (!config["init_parts"].items().empty()) config["init_parts"].fail("a world model is one part");

  const TrainerSettings settings = detail::read_trainer(trainer, read_seed(config["seed"]));
  const auto net = std::make_shared<WorldNet>(
      spec, config["network"], trainer["reward_step"].number(1e-6, 1e6), settings.seed);
  const std::vector<PlannedStage> plan{
      {.stage = make_world_stage(game, net, detail::read_tower_stage(trainer, settings.shards)),
       .last_step = settings.steps,
       .model = net->to_checkpoint()}};
  if (!has_checkpoint(plan.front().model, config, spec, settings) && !config["init"].is_null()) {
    const std::filesystem::path file = model_file(config["init"].path());
    copy_tensors(WorldNet::load(file, spec)->to_checkpoint().tensors, "",
                 plan.front().model.tensors, file.string());
  }
  return {.run = [=](const Workplace& workplace) {
    return train_in_stages(plan, data_for_training(game, data, workplace.pool), settings,
                           workplace.folder, workplace.pool);
  }};
}

bool learns_world(const Config& config) {
  return config["trainer"]["name"].one_of({"supervised", "world_model"}) == "world_model";
}

}  // namespace

DataSets training_data(const Config& config, const GamePtr& game) {
  return {game, read_training_data(config, *game, learns_world(config))};
}

Training prepare_training(const Config& config, const GamePtr& game, const DataSets& data) {
  return (learns_world(config) ? prepare_world_model : prepare_supervised)(config, game, data);
}

}  // namespace mctsnet
