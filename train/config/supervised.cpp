#include "core/config/compose.h"
#include "core/fingerprint.h"
#include "core/model_file.h"
#include "data/seen.h"
#include "eval/keys.h"
#include "train/config/plan.h"
#include "train/dagger.h"

namespace mctsnet::detail {
namespace {

std::optional<DaggerSettings> read_dagger(const Config& dagger, const DataSettings& data,
                                          std::uint64_t seed) {
  const int positions = dagger["positions"].integer(1, 10'000'000);
  const bool from_trees = dagger["from"].one_of({"games", "trees"}) == "trees";
  if (dagger["every"].is_null()) return std::nullopt;
  if (data.exhaustive_share) dagger["every"].fail("would train on the rest of an exhaustive set");
  return DaggerSettings{dagger["every"].wide_integer(1, kMaxSteps), positions, data.teacher(), seed,
                        from_trees};
}

/// Named by all that the tower stage's weights and metrics depend on.
std::string tower_file_name(const Config& config, const DataSets& data, std::int64_t steps) {
  std::string description = fmt::format("{} {} {} {}", kResultVersion, steps,
                                        data.path(Split::kTrain).filename().string(),
                                        data.path(Split::kValidation).filename().string());
  if (!config["init"].is_null())
    description += std::to_string(model_identity(model_file(config["init"].path())));
  for (const char* key : {"precision", "network", "seed", "init", "init_parts"})
    description += to_yaml(config[key]);
  for (const char* key :
       {"tower", "loss", "symmetries", "shards", "checkpoint_every", "log_every"}) {
    description += to_yaml(config["trainer"][key]);
  }
  return fmt::format("tower-{:016x}.safetensors", hash_bytes(description));
}

Training prepare_supervised(const Config& config, const GamePtr& game, const DataSets& data) {
  ignore_in_experiment(config, {"round", "ladder"});
  TrainerSettings settings = read_trainer(config["trainer"], read_seed(config["seed"]));
  // A file may change while its name stays.
  if (!config["positions"].is_null() || !data.settings().teacher_identity.empty())
    settings.data_identity = data.identity(Split::kTrain);
  const auto dagger = read_dagger(config["trainer"]["dagger"], data.settings(), settings.seed);
  const ImitationPlan plan(config, game, settings, sets_seen_in_import(*game, data.settings()));

  const Model& model = plan.trainee.model;
  const bool from_trees = dagger && dagger->from_trees;
  if (from_trees &&
      (!game->spec().is_puzzle || !plan.recipe.budget || plan.recipe.planning_model.perceive))
    config["trainer"]["dagger"]["from"].fail(
        "trees needs a puzzle, and a search of it by the rules");
  std::vector<AgentFactory> learners{
      follow_training(model, from_trees ? plan.recipe : make_policy_recipe(game, 0))};
  if (plan.searches()) learners.resize(plan.stages.size(), follow_training(model, plan.recipe));

  // Only then is a tower stage known from its weights and its length alone.
  const PlannedStage& tower = plan.stages.front();
  const bool can_share = plan.searches() && tower.last_step > 0 && !settings.pause_at && !dagger &&
                         !tower.stage->settings().stop_at_loss;

  return {.has_trained_tower = plan.has_trained_tower,
          .leaves_search_untrained = plan.leaves_search_untrained,
          .run = [=](const Workplace& workplace) {
            plan.announce();
            TrainerSettings here = settings;
            if (workplace.shared_folder && can_share) {
              here.shared_tower =
                  *workplace.shared_folder / tower_file_name(config, data, tower.last_step);
            }
            TrainingData examples{game, data.get(Split::kTrain, workplace.pool),
                                  data.get(Split::kValidation, workplace.pool)};
            if (dagger) examples.feed = make_dagger(game, learners, *dagger, workplace.folder);
            return train_in_stages(plan.stages, std::move(examples), here, workplace.folder,
                                   workplace.pool);
          }};
}

const bool has_supervised = Trainers::add("supervised", prepare_supervised);

}  // namespace
}  // namespace mctsnet::detail
