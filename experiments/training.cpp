#include "experiments/training.h"

#include <cmath>

#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include "core/config/compose.h"
#include "experiments/agents.h"
#include "experiments/settings.h"
#include "train/trainer.h"

namespace mctsnet {
namespace {

constexpr std::int64_t kMaxSteps = 1'000'000'000;
constexpr int kMaxBatch = 65'536;
constexpr int kMaxTrainingSimulations = 10'000;

TrainerSettings read_trainer(const Config& trainer, std::uint64_t seed) {
  trainer["name"].one_of({"supervised"});
  TrainerSettings settings{
      .steps = trainer["steps"].wide_integer(0, kMaxSteps),
      .checkpoint_every = trainer["checkpoint_every"].wide_integer(1, kMaxSteps),
      .log_every = trainer["log_every"].wide_integer(1, kMaxSteps),
      .shards = trainer["shards"].integer(1, 1024),
      .seed = seed};
  if (!trainer["pause_at"].is_null()) {
    settings.pause_at = trainer["pause_at"].wide_integer(0, kMaxSteps);
  }
  return settings;
}

StageSettings read_stage(const Config& stage, int shards) {
  using Rule = OptimizerSettings::Rule;
  const int batch = stage["batch"].integer(1, kMaxBatch);
  if (batch % shards != 0) {
    stage["batch"].fail(fmt::format("must be a multiple of trainer.shards, which is {}", shards));
  }
  return {.batch = batch,
          .learning_rate = Schedule::read(stage["learning_rate"], 0, 1e6),
          .optimizer = {.rule = stage["optimizer"].choice<Rule>(
                            {{"adam", Rule::kAdam}, {"muon", Rule::kMuon}}),
                        .weight_decay = stage["weight_decay"].number(0, 100)},
          .max_gradient_norm = stage["max_gradient_norm"].number(1e-9, 1e9)};
}

std::vector<std::string> read_parts(const Config& list, const std::vector<std::string>& known) {
  std::vector<std::string> parts;
  for (const Config& part : list.items()) parts.push_back(part.one_of(known));
  return parts;
}

SearchStageSettings read_search_stage(const Config& search, int shards, int agents_simulations) {
  const Config simulations = search["simulations"];
  if (simulations.is_null() && agents_simulations > kMaxTrainingSimulations) {
    simulations.fail(fmt::format("null means agent.simulations, but training allows at most {}",
                                 kMaxTrainingSimulations));
  }
  return {.stage = read_stage(search, shards),
          .simulations = simulations.is_null()
                             ? Schedule::constant(agents_simulations)
                             : Schedule::read(simulations, 0, kMaxTrainingSimulations),
          .frozen = read_parts(search["frozen"], {"tower", "embedding", "outcome", "backup",
                                                  "simulation_policy", "readout"}),
          .tower_loss_weight = search["tower_loss_weight"].number(0, 1000),
          .candidates = search["candidates"].integer(1, 64)};
}

/// Rounding leaves neither stage without a step that its share promises it.
std::int64_t read_tower_steps(const Config& tower_share, std::int64_t steps) {
  const double share = tower_share.number(0, 1);
  if (share == 0 || steps == 0) return 0;
  return std::max<std::int64_t>(
      1, std::min<std::int64_t>(std::llround(share * steps), share < 1 ? steps - 1 : steps));
}

/// Whether this is a resumed run that has one. It is checked now, before the folder is touched.
bool has_checkpoint(const Model& model, const Config& config, const GameSpec& spec,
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
  std::vector<std::string> parts = read_parts(config["init_parts"], model.parts());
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
  for (const char* key : {"tower", "loss", "shards", "checkpoint_every", "log_every"}) {
    description += to_yaml(config["trainer"][key]);
  }
  return fmt::format("tower-{:016x}.safetensors", hash_bytes(description));
}

}  // namespace

Training prepare_training(const Config& config, const GamePtr& game, const DataSets& data) {
  const GameSpec& spec = game->spec();
  const Config agent = config["agent"];
  const Config trainer = config["trainer"];
  const AgentRecipe recipe = read_agent(agent, game);
  if (recipe.needs == AgentRecipe::Needs::kNothing) {
    agent["name"].fail("this agent, as configured, has no network to train");
  }
  if (!agent["checkpoint"].is_null() && agent["checkpoint"].text() != "pretrained") {
    agent["checkpoint"].fail("training does not read this; start from a model with init=FILE");
  }
  const bool searches = recipe.needs == AgentRecipe::Needs::kSearch;

  TrainerSettings settings = read_trainer(trainer, read_seed(config["seed"]));
  if (!config["positions"].is_null()) settings.data_identity = data.path(Split::kTrain).stem();
  const Model model(spec, config["network"], searches ? std::optional(agent) : std::nullopt,
                    settings.seed);
  const bool goes_on = has_checkpoint(model, config, spec, settings);
  const std::vector<std::string> taken =
      goes_on ? std::vector<std::string>() : initialise(model, config, spec);
  const LossPtr loss = LossKinds::make(trainer["loss"], spec);
  const EstimatorPtr estimator = Estimators::make(trainer["estimator"]);
  const std::int64_t tower_steps = read_tower_steps(trainer["tower_share"], settings.steps);
  const SearchStageSettings search = read_search_stage(trainer["search"], settings.shards,
                                                       searches ? recipe.budget->simulations : 0);

  std::vector<PlannedStage> plan{
      {.stage = make_tower_stage(game, model.tower(), loss,
                                 read_stage(trainer["tower"], settings.shards)),
       .last_step = searches ? tower_steps : settings.steps}};
  const bool has_trained_tower = goes_on || !searches || tower_steps > 0 || settings.steps == 0 ||
                                 std::ranges::count(taken, "tower") > 0;
  if (searches) {
    plan.push_back(
        {.stage = make_search_stage(recipe.model, model.search(), loss, estimator, search),
         .last_step = settings.steps});
    // Refuses a batch that it cannot work with now, and not after the tower has trained.
    estimator->returns(
        torch::zeros({2, estimator->searches_per_root() * search.stage.batch / settings.shards}),
        0);
    const auto trains = [&](const std::string& part) { return plan.back().stage->trains(part); };
    if (!has_trained_tower && !trains("tower")) {
      trainer["search"]["frozen"].fail(
          "would freeze the tower at its random weights; set it to [], or give init, or a "
          "trainer.tower_share above 0");
    }
    if (std::ranges::none_of(model.parts(), trains)) {
      trainer["search"]["frozen"].fail("leaves nothing to train");
    }
  }

  return {.has_trained_tower = has_trained_tower, .run = [=](const Workplace& workplace) {
            if (searches && tower_steps == settings.steps)
              spdlog::warn("the search gets no steps, and stays untrained");
            if (!taken.empty()) spdlog::info("taken from init: {}", fmt::join(taken, ", "));
            const Examples train = data.get(Split::kTrain, workplace.pool);
            const Examples validation = data.get(Split::kValidation, workplace.pool);
            TrainerSettings here = settings;
            if (workplace.shared_folder && searches && plan.front().last_step > 0 &&
                !settings.pause_at) {
              here.shared_tower =
                  *workplace.shared_folder / tower_file_name(config, data, plan.front().last_step);
            }
            return train_in_stages(model, plan, {train, validation}, here, workplace.folder,
                                   workplace.pool);
          }};
}

}  // namespace mctsnet
