#include "experiments/tictactoe/laboratory.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "core/config/compose.h"
#include "eval/arena.h"
#include "experiments/agents.h"
#include "experiments/resources.h"
#include "experiments/training.h"
#include "games/catalog.h"

namespace mctsnet::tictactoe_study {
namespace {

Config composed(const std::string& command, const std::vector<std::string>& overrides) {
  return compose({.search_path = {config_folder()}, .name = command, .overrides = overrides}).job;
}

Config with_path(const Config& map, const std::string& key, const std::filesystem::path& path) {
  return map.with(key, Config::from_json(path.string(), "reproduce"));
}

Recipe fitted(const std::string& experiment, double share) {
  return {"+experiment=" + experiment, fmt::format("data.share={}", share)};
}

std::string budget(int simulations) { return fmt::format("simulations={}", simulations); }

}  // namespace

Recipe world_model(double share) { return fitted("world_model", share); }
Recipe value_net(double share) { return fitted("value_net", share); }
Recipe policy_net(double share) { return fitted("policy_net", share); }
Recipe learned_search(bool is_small) {
  Recipe recipe = fitted("tictactoe_mctsnet", 1);
  if (is_small) {
    recipe.insert(recipe.end(), {"network.channels=2", "network.blocks=0", "network.summary=16"});
  }
  return recipe;
}

// The study gives no constants, so these are the textbook's, and are not tuned.
Player uct(int simulations, const std::string& move_rule, const Recipe& value,
           const Recipe& world) {
  return {"uct",
          {budget(simulations), "leaves=network", "exploration=1.414", "move_rule=" + move_rule},
          {{"checkpoint", value}, {"model", world}}};
}

Player puct(int simulations, const Recipe& policy, const Recipe& value, const Recipe& world) {
  return {"puct",
          {budget(simulations), "exploration=1.5", "first_play=zero", "move_rule=visits"},
          {{"checkpoint", policy}, {"value_checkpoint", value}, {"model", world}}};
}

Player learned(int simulations, const Recipe& search, const Recipe& world) {
  return {"mctsnet", {budget(simulations)}, {{"checkpoint", search}, {"model", world}}};
}

Player full_minimax() { return {"minimax", {"depth=9"}}; }

Laboratory::Laboratory(const Workplace& workplace, std::uint64_t seed, bool is_quick)
    : workplace_(workplace),
      seed_(seed),
      is_quick_(is_quick),
      game_(Games::make(composed("solve", {"game=tictactoe"})["game"])) {}

Config Laboratory::training_config(const Recipe& recipe) const {
  std::vector<std::string> overrides = recipe;
  overrides.push_back(fmt::format("seed={}", seed_));
  overrides.push_back(fmt::format("data.seed={}", seed_));
  if (is_quick_) overrides.emplace_back("trainer.steps=20");
  const Config config = composed("train", overrides);
  return config.with("data", with_path(config["data"], "cache", workplace_.folder / "data"));
}

std::filesystem::path Laboratory::model(const Recipe& recipe) {
  if (const auto known = models_.find(recipe); known != models_.end()) return known->second;
  spdlog::info("training {}", fmt::join(recipe, " "));
  const Config config = training_config(recipe);
  const std::filesystem::path folder =
      workplace_.folder / "models" /
      fmt::format("{}-{}", models_.size(), config["experiment"].text());
  std::filesystem::create_directories(folder);
  prepare_training(config, game_, training_data(config, game_)).run({pool(), folder});
  return models_[recipe] = folder / kModelFile;
}

Examples Laboratory::examples(const Recipe& recipe, Split split) {
  return training_data(training_config(recipe), game_).get(split, pool());
}

AgentFactory Laboratory::agent(const Player& player) {
  std::vector<std::string> overrides{"agent=" + player.name};
  for (const std::string& setting : player.settings) {
    overrides.push_back("agent." +
                        (is_quick_ && setting.starts_with("simulations=") ? budget(1) : setting));
  }
  Config config = composed("analyze", overrides)["agent"];
  for (const auto& [key, recipe] : player.models) config = with_path(config, key, model(recipe));
  return load_agent(config, game_);
}

Decision Laboratory::first_move(const Player& player) {
  Turns turn;
  turn.add(game_->start(), seed_, 0);
  return agent(player)()->decide(turn).front();
}

std::array<Results, 2> Laboratory::play(const Player& player, const Player& opponent, int games,
                                        std::uint64_t round) {
  const ArenaSettings settings{.openings = std::vector(games, Line{.state = game_->start()}),
                               .batch = 30,
                               .seed = derive_seed(seed_, "round", {round})};
  std::array<Results, 2> by_seat;
  for (const PlayedGame& played :
       play_match(*game_, agent(player), agent(opponent), settings, pool()).games) {
    Results& results = by_seat.at(played.seat_of_a);
    ++(played.score == 1 ? results.wins : played.score == 0 ? results.losses : results.draws);
  }
  return by_seat;
}

const Exam& Laboratory::exam() {
  if (exam_.size() == 0) {
    exam_ =
        training_data(training_config(value_net()), game_).exam(Split::kTrain, pool()).to_exam();
  }
  return exam_;
}

}  // namespace mctsnet::tictactoe_study
