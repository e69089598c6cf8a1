// `trainer=selfplay` and `trainer=ppo`.

#include "train/self_play.h"

#include <spdlog/spdlog.h>

#include "eval/keys.h"
#include "train/config/footprint.h"
#include "train/config/plan.h"
#include "train/ppo_stage.h"

namespace mctsnet::detail {
namespace {

TrainerSettings read_playing_trainer(const Config& config, const DataSets& data) {
  if (data.settings().imported) config["positions"].fail("this trainer plays its own games");
  TrainerSettings settings = read_trainer(config["trainer"], read_seed(config["seed"]));
  settings.keeps_best = false;  // Choosing by validation would be learning from the solver.
  return settings;
}

SelfPlaySettings read_self_play(const Config& trainer, const GameSpec& spec, std::uint64_t seed) {
  const Config round = trainer["round"];
  SelfPlaySettings settings{
      .actor = {.games = round["games"].integer(1, 1'000'000),
                .batch = round["batch"].integer(1, kMaxBatch),
                .random_plies = std::min(round["random_plies"].integer(0, 10'000), spec.max_plies)},
      .steps_a_round = round["steps"].wide_integer(1, kMaxSteps),
      .returns = {trainer["gamma"].number(0, 1), trainer["lambda"].number(0, 1)},
      .ladder = {.arena = read_arena(trainer["ladder"], spec, derive_seed(seed, "ladder"))},
      .seed = seed};
  settings.ladder.arena.title = "ladder";
  for (const Config& rung : trainer["ladder"]["simulations"].items()) {
    settings.ladder.simulations.push_back(rung.integer(0, Budget::kMaxSimulations));
  }
  return settings;
}

std::function<void(const std::filesystem::path&)> saver_of(const PlannedStage& stage) {
  return [model = stage.model](const std::filesystem::path& file) { save_checkpoint(file, model); };
}

std::function<TrainingCost(double)> tower_cost(int batch) {
  return [batch](double /*progress*/) { return TrainingCost{.network_passes = batch}; };
}

std::function<TrainingCost(double)> search_cost(const ImitationPlan& plan) {
  const std::int64_t roots = std::int64_t{plan.search.stage.batch} * plan.searches_per_root;
  return [roots, schedule = plan.search.simulations](double progress) {
    const std::int64_t simulations = roots * std::llround(schedule.at(progress));
    return TrainingCost{.environment_steps = simulations, .network_passes = simulations + roots};
  };
}

/// Rounds begin at multiples of their length, whatever the stage.
void warn_if_search_never_plays(const ImitationPlan& plan, std::int64_t steps_a_round) {
  const std::int64_t first = plan.stages.front().last_step;
  const std::int64_t end = plan.stages.back().last_step;
  if (first < end && (first + steps_a_round - 1) / steps_a_round * steps_a_round >= end) {
    spdlog::warn(
        "no round begins in the search's stage, so it learns from the teacher's games alone; "
        "lower trainer.round.steps");
  }
}

/// The solver's validation positions are only watched.
TrainingData own_games(const GamePtr& game, const DataSets& data, std::vector<Learner> learners,
                       const SelfPlaySettings& settings, const Workplace& workplace) {
  return {game, Examples(game),
          game->spec().has_solver ? data.get(Split::kValidation, workplace.pool) : Examples(game),
          make_self_play(game, std::move(learners), settings, workplace.folder)};
}

/// A classic search, with those keys of `exploring` that it has.
AgentRecipe read_explorer(Config agent, const Config& exploring, const GamePtr& game) {
  for (const auto& [key, value] : exploring.entries()) {
    if (agent.has(key)) {
      agent = agent.with(key, value);
    } else {
      pass_over(value, agent["name"].text() + " has no such key");
    }
  }
  exploring.ignore();
  AgentRecipe recipe = read_agent(agent, game);
  if (recipe.needs != AgentRecipe::Needs::kTower || !recipe.budget) {
    agent["name"].fail("self-play learns from a search over the tower, such as puct or gumbel");
  }
  if (recipe.value_file) agent["value_checkpoint"].fail("self-play learns its own values");
  return recipe;
}

Training prepare_self_play(const Config& config, const GamePtr& game, const DataSets& data) {
  const Config trainer = config["trainer"];
  const TrainerSettings settings = read_playing_trainer(config, data);
  SelfPlaySettings playing = read_self_play(trainer, game->spec(), settings.seed);
  playing.rounds_kept = trainer["round"]["kept"].integer(1, 100'000);
  playing.actor.sampled_plies = trainer["round"]["sampled_plies"].integer(0, 100'000);

  const ImitationPlan plan(config, game, settings);
  const auto agent_of = [&](const AgentRecipe& recipe) {
    return follow_training(plan.trainee.model, recipe);
  };
  if (!plan.searches()) {
    pass_over(trainer["teacher"], "is only for an MCTSnet; this agent teaches itself");
    for (const auto& [key, value] : trainer["exploring"].entries()) {
      if (config["agent"].has(key))
        pass_over(config["agent"][key], "self-play uses " + value.key());
    }
  }
  const AgentRecipe teacher = read_agent(trainer["teacher"], game);
  const AgentRecipe explorer = read_explorer(plan.searches() ? trainer["teacher"] : config["agent"],
                                             trainer["exploring"], game);
  const PlannedStage& tower = plan.stages.front();
  std::vector<Learner> learners{
      {.participants = {.learner = agent_of(explorer)},
       .rated = agent_of(plan.searches() ? teacher : plan.recipe),
       .rated_name = describe_agent(plan.searches() ? trainer["teacher"] : config["agent"]),
       .save = saver_of(tower),
       .cost_of_step = tower_cost(tower.stage->settings().batch)}};
  if (plan.searches()) {
    learners.push_back(
        {.participants = {.learner = agent_of(plan.recipe), .teacher = agent_of(teacher)},
         .rated = agent_of(plan.recipe),
         .rated_name = describe_agent(config["agent"]),
         .save = saver_of(plan.stages.back()),
         .cost_of_step = search_cost(plan)});
  }
  return {.has_trained_tower = plan.has_trained_tower, .run = [=](const Workplace& workplace) {
            plan.announce();
            warn_if_search_never_plays(plan, playing.steps_a_round);
            return train_in_stages(plan.stages, own_games(game, data, learners, playing, workplace),
                                   settings, workplace.folder, workplace.pool);
          }};
}

Training prepare_ppo(const Config& config, const GamePtr& game, const DataSets& data) {
  const Config trainer = config["trainer"];
  config["agent"].ignore();  // The result is a tower, which any agent can use.
  ignore_in_experiment(config, {"tower_share", "search"});
  const TrainerSettings settings = read_playing_trainer(config, data);
  SelfPlaySettings playing = read_self_play(trainer, game->spec(), settings.seed);
  playing.on_policy = true;
  playing.actor.opponent_share = trainer["pool"]["share"].number(0, 1);
  const AgentRecipe sampler = make_policy_recipe(game, 1);
  playing.opponents = {.size = trainer["pool"]["size"].integer(0, 10'000),
                       .rounds_between = trainer["pool"]["every"].integer(1, 1'000'000),
                       .load = [=](const std::filesystem::path& file) {
                         return sampler.build(load_networks(file, sampler));
                       }};

  const Trainee trainee(config, game->spec(), false, settings);
  const std::shared_ptr<Tower>& tower = trainee.model.tower();
  if (!tower->heads().policy || !tower->heads().value) {
    config["network"]["heads"].fail("PPO needs both heads");
  }
  const PpoSettings ppo{.clip = trainer["clip"].number(0, 1e6),
                        .value_weight = trainer["value_weight"].number(0, 1000),
                        .entropy_weight = trainer["entropy"].number(0, 1000)};
  const StageSettings stage = read_tower_stage(config, settings.shards);
  const std::vector<PlannedStage> stages{{.stage = make_ppo_stage(game, tower, ppo, stage),
                                          .last_step = settings.steps,
                                          .model = trainee.model.to_checkpoint(),
                                          .own_file = kTowerFile}};
  check_tower_stage_fits(config, *game, trainee.model, *stages.front().stage);
  const Learner learner{.participants = {.learner = follow_training(trainee.model, sampler)},
                        .rated = follow_training(trainee.model, make_policy_recipe(game, 0)),
                        .rated_name = "policy",
                        .save = saver_of(stages.front()),
                        .cost_of_step = tower_cost(stage.batch)};
  return {.has_trained_tower = true, .run = [=](const Workplace& workplace) {
            trainee.announce();
            return train_in_stages(stages, own_games(game, data, {learner}, playing, workplace),
                                   settings, workplace.folder, workplace.pool);
          }};
}

const bool has_self_play =
    Trainers::add("selfplay", prepare_self_play) && Trainers::add("ppo", prepare_ppo);

}  // namespace
}  // namespace mctsnet::detail
