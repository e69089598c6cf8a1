#include "cli/commands/tictactoe/laboratory.h"

#include <nlohmann/json.hpp>

#include "agents/agents.h"
#include "core/config/compose.h"
#include "core/model_file.h"
#include "core/resources.h"
#include "core/run_folder.h"
#include "eval/arena.h"
#include "train/training.h"

namespace mctsnet::tictactoe_study {
namespace {

Config with_path(const Config& map, const std::string& key, const std::filesystem::path& path) {
  return map.with(key, Config::from_json(path.string(), "reproduce"));
}

std::string budget(int simulations) { return fmt::format("simulations={}", simulations); }

}  // namespace

Recipe world_model(double share) { return fmt::format("world_model-{}", share); }
Recipe value_net(double share) { return fmt::format("value_net-{}", share); }
Recipe policy_net(double share) { return fmt::format("policy_net-{}", share); }
Recipe learned_search(bool is_small) { return is_small ? "small_mctsnet" : "mctsnet"; }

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

std::map<Recipe, std::filesystem::path> read_models(const Config& list) {
  std::map<Recipe, std::filesystem::path> models;
  for (const Config& folder : list.items()) {
    read_model_file(folder.path() / kModelFile);
    models[folder.path().filename()] = folder.path();
  }
  return models;
}

std::filesystem::path Laboratory::model(const Recipe& recipe) const {
  if (!settings_.models.contains(recipe)) throw InputError("models: this table needs {}", recipe);
  return settings_.models.at(recipe) / kModelFile;
}

DataSets Laboratory::data_of(const Recipe& recipe) const {
  return training_data(read_run_record(model(recipe).parent_path()).config, game());
}

Examples Laboratory::examples(const Recipe& recipe, Split split) {
  return data_of(recipe).get(split, pool());
}

AgentFactory Laboratory::agent(const Player& player) {
  std::vector<std::string> overrides{"agent=" + player.name};
  for (const std::string& setting : player.settings) {
    overrides.push_back("agent." + (settings_.is_quick && setting.starts_with("simulations=")
                                        ? budget(1)
                                        : setting));
  }
  Config config = compose({{config_folder()}, "analyze", overrides}).job["agent"];
  for (const auto& [key, recipe] : player.models) config = with_path(config, key, model(recipe));
  return load_agent(config, game());
}

Decision Laboratory::first_move(const Player& player) {
  Turns turn;
  turn.add(game()->start(), seed(), 0);
  return agent(player)()->decide(turn).front();
}

std::array<Results, 2> Laboratory::play(const Player& player, const Player& opponent, int games,
                                        std::uint64_t round) {
  const ArenaSettings settings{.openings = std::vector(games, Line{.state = game()->start()}),
                               .batch = 30,
                               .seed = derive_seed(seed(), "round", {round})};
  std::array<Results, 2> by_seat;
  for (const PlayedGame& played :
       play_match(*game(), agent(player), agent(opponent), settings, pool()).games) {
    Results& results = by_seat.at(played.seat_of_a);
    ++(played.score == 1 ? results.wins : played.score == 0 ? results.losses : results.draws);
  }
  return by_seat;
}

const Exam& Laboratory::exam() {
  if (exam_.size() == 0) {
    exam_ = data_of(value_net()).exam(Split::kTrain, pool()).to_exam();
  }
  return exam_;
}

}  // namespace mctsnet::tictactoe_study
