#include "eval/keys.h"
#include "train/config/plan.h"
#include "train/world_stage.h"

namespace mctsnet::detail {
namespace {

Training prepare_world_model(const Config& config, const GamePtr& game, const DataSets& data) {
  const GameSpec& spec = game->spec();
  if (read_memory_limit(config)) {
    config["gigabytes"].fail("no estimate is made for a world model");
  }
  const Config trainer = config["trainer"];
  config["agent"].ignore();  // A world model belongs to no agent.
  ignore_in_experiment(config, {"tower_share", "search", "round", "ladder"});
  if (!config["init_parts"].items().empty()) config["init_parts"].fail("a world model is one part");

  const TrainerSettings settings = read_trainer(trainer, read_seed(config["seed"]));
  const auto net = std::make_shared<WorldNet>(
      spec, config["network"], trainer["reward_step"].number(1e-6, 1e6), settings.seed);
  const std::vector<PlannedStage> plan{
      {.stage = make_world_stage(game, net, read_tower_stage(config, settings.shards)),
       .last_step = settings.steps,
       .model = net->to_checkpoint()}};
  if (!has_checkpoint(plan.front().model, config, spec, settings) && !config["init"].is_null()) {
    const std::filesystem::path file = model_file(config["init"].path());
    copy_tensors(WorldNet::load(file, spec)->to_checkpoint().tensors, "",
                 plan.front().model.tensors, file.string());
  }
  return {.run = [=](const Workplace& workplace) {
    return train_in_stages(plan,
                           {game, data.get(Split::kTrain, workplace.pool),
                            data.get(Split::kValidation, workplace.pool)},
                           settings, workplace.folder, workplace.pool);
  }};
}

const bool has_world_model = Trainers::add("world_model", prepare_world_model);

}  // namespace
}  // namespace mctsnet::detail
