#include "experiments/agents.h"

#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "baselines/evaluators.h"
#include "core/strings.h"
#include "experiments/resources.h"
#include "experiments/tuning.h"
#include "games/position_file.h"
#include "games/sham.h"
#include "mctsnet/model.h"
#include "mctsnet/packed_network.h"
#include "nets/device.h"
#include "nets/world_net.h"
#include "train/run_files.h"

namespace mctsnet {
namespace {

namespace fs = std::filesystem;
using Needs = AgentRecipe::Needs;

void require_heads(const Tower& tower, Heads wanted, const fs::path& file) {
  const Heads present = tower.heads();
  if ((wanted.policy && !present.policy) || (wanted.value && !present.value)) {
    throw InputError("{}: has no {} head, which this agent reads", file.string(),
                     present.policy ? "value" : "policy");
  }
}

Networks networks_of(const Model& model, const AgentRecipe& recipe) {
  const GamePtr& game = recipe.planning_model.game;
  Model::Packed packed;
  if (recipe.inference == Inference::kEigen ||
      (recipe.inference == Inference::kAuto && hardware().is_plain())) {
    packed = model.pack(game->spec(), recipe.needs == Needs::kSearch);
  }
  if (recipe.inference == Inference::kEigen && !packed.tower) {
    throw InputError("inference=eigen: {} runs only on LibTorch", packed.obstacle);
  }
  return {.evaluator = packed.tower ? make_packed_evaluator(game, packed.tower, recipe.reading)
                                    : make_network_evaluator(game, model.tower(), recipe.reading),
          .has_values = recipe.value_file || model.tower()->heads().value,
          .tower = model.tower(),
          .search = model.search(),
          .packed_search = packed.search};
}

Networks networks_of(const Model& model, const fs::path& file, const AgentRecipe& recipe) {
  if (recipe.needs == Needs::kSearch && !model.search()) {
    throw InputError("{}: holds a tower but no learned search; train one with agent=mctsnet",
                     file.string());
  }
  const GamePtr& game = recipe.planning_model.game;
  require_heads(*model.tower(), {recipe.heads.policy, recipe.heads.value && !recipe.value_file},
                file);
  Networks networks = networks_of(model, recipe);
  if (recipe.value_file) {
    const Model values = Model::load(*recipe.value_file, game->spec());
    require_heads(*values.tower(), {.policy = false}, *recipe.value_file);
    networks.evaluator =
        make_combined_evaluator(networks.evaluator, networks_of(values, recipe).evaluator);
  }
  return networks;
}

/// A checkpoint's architecture wins, but not silently.
void warn_of_differences(const Config& agent, const Model& model, const fs::path& file) {
  const Json stored = Json::parse(model.architecture())["search"];
  if (stored["name"] != agent["name"].to_json()) {
    spdlog::warn("{} was trained as {}; choose that agent to get its settings for play",
                 file.string(), stored["name"].dump());
    return;
  }
  if ((stored["model"] == "sham") != (agent["model"].text() == "sham")) {
    spdlog::warn("{} was trained with model {}, but {} is {}", file.string(),
                 stored["model"].dump(), agent["model"].key(), agent["model"].text());
  }
  for (const char* part : kSearchParts) {
    if (stored[part] != agent[part].to_json()) {
      spdlog::warn("{} is passed over: {} brings its own, {}", agent[part].key(), file.string(),
                   stored[part].dump());
    }
  }
}

fs::path pretrained_file(const GameSpec& spec, const std::string& kind) {
  std::string game = detail::join(spec.name, '-', spec.variant);
  std::ranges::replace(game, ' ', '-');
  return pretrained_folder() / fmt::format("{}-{}.safetensors", game, kind);
}

}  // namespace

Config resolve_agent(const Config& agent, const GameSpec& spec) {
  if (agent["name"].text() != "auto") return agent;
  agent.ignore();
  const bool has_model = agent["checkpoint"].text() != "pretrained" ||
                         fs::exists(pretrained_file(spec, agent["learned"]["name"].text()));
  Config chosen = agent[has_model ? "learned" : "plain"];
  for (const char* key : {"checkpoint", "simulations", "seconds"}) {
    if (!agent[key].is_null() && chosen.has(key)) chosen = chosen.with(key, agent[key]);
  }
  if (!has_model) {
    spdlog::info("no model ships for {}, so {} plays", spec.identity(), describe_agent(chosen));
  }
  return chosen;
}

AgentRecipe read_agent(const Config& agent, const GamePtr& game) {
  if (agent["name"].text() == "auto") agent["name"].fail("auto serves only play and gtp");
  AgentRecipe recipe = Agents::make(agent, game);
  if (agent.has("checkpoint")) agent["checkpoint"].ignore();
  if (agent.has("inference")) {
    recipe.inference = agent["inference"].choice<Inference>(
        {{"auto", Inference::kAuto}, {"eigen", Inference::kEigen}, {"torch", Inference::kTorch}});
  }
  if (agent.has("grid")) check_grid(agent, game);
  return recipe;
}

bool detail::names_own_checkpoint(const Config& agent) {
  return agent.has("checkpoint") && !agent["checkpoint"].is_null() &&
         agent["checkpoint"].text() != "pretrained";
}

fs::path model_file(const fs::path& path) {
  std::error_code unreadable;  // Reading it will say why.
  return fs::is_directory(path, unreadable) ? path / kModelFile : path;
}

fs::path checkpoint_file(const Config& agent, Needs needs, const GameSpec& spec) {
  const Config checkpoint = agent["checkpoint"];
  if (checkpoint.is_null()) checkpoint.fail("needs a model file, a run folder or 'pretrained'");
  if (checkpoint.text() != "pretrained") return model_file(checkpoint.path());

  const std::string name = agent["name"].text();
  fs::path file = pretrained_file(spec, needs == Needs::kSearch ? name : "tower");
  if (!fs::exists(file)) {
    checkpoint.fail(fmt::format(
        "no pretrained {} ships for {}; make one with `mctsnet train` and name its folder here",
        name, spec.identity()));
  }
  return file;
}

AgentFactory follow_training(const Model& model, const AgentRecipe& recipe) {
  networks_of(model, recipe);  // Fails now, if it is going to.
  return [=] { return recipe.build(networks_of(model, recipe))(); };
}

Networks load_networks(const fs::path& file, const AgentRecipe& recipe) {
  return networks_of(Model::load(file, recipe.planning_model.game->spec()), file, recipe);
}

Networks load_networks(const Config& agent, const AgentRecipe& recipe) {
  const GamePtr& game = recipe.planning_model.game;
  if (recipe.needs == Needs::kNothing) {
    if (detail::names_own_checkpoint(agent)) {
      agent["checkpoint"].fail("this agent, as configured, uses no network");
    }
    return {};
  }
  const fs::path file = checkpoint_file(agent, recipe.needs, game->spec());
  const Model model = Model::load(file, game->spec());
  Networks networks = networks_of(model, file, recipe);
  if (recipe.needs == Needs::kSearch) {
    const MctsNet checked(agent, game->spec(), model.tower());  // Reads the parts' keys.
    warn_of_differences(agent, model, file);
  }
  return networks;
}

PlanningModel load_planning_model(const Config& model, const GamePtr& game) {
  if (model.text() == "rules") return {game};
  if (model.text() == "sham") return {make_sham(game)};
  if (std::error_code absent; !fs::exists(model.path(), absent)) {
    model.fail(fmt::format("'{}' is neither rules, nor sham, nor a world model's file or folder",
                           model.text()));
  }
  return imagine(game, WorldNet::load(model_file(model.path()), game->spec()));
}

void check_can_play(const Config& agent, const AgentRecipe& recipe, const Game& game,
                    const Assignment& assignment) {
  if (recipe.needs != Needs::kNothing || recipe.planning_model.perceive) {
    check_networks_fit(game, assignment.records);
  }
  const int solvable = game.spec().landmarks.solvable_from_ply;
  int first_ply = assignment.records.empty() ? assignment.first_ply.value_or(solvable) : solvable;
  for (const PositionRecord& record : assignment.records) {
    first_ply = std::min(first_ply, record.line.ply());
  }
  if (recipe.solves && first_ply < solvable) {
    agent["name"].fail(
        fmt::format("needs the exact solver, which reaches {} from ply {} on, not at ply {}",
                    game.spec().identity(), solvable, first_ply));
  }
}

AgentFactory load_agent(const Config& agent, const GamePtr& game, const Assignment& assignment) {
  const AgentRecipe recipe = read_agent(agent, game);
  check_can_play(agent, recipe, *game, assignment);
  return recipe.build(load_networks(agent, recipe));
}

std::string describe_agent(const Config& agent) {
  std::string name = agent["name"].text();
  if (!agent.has("simulations")) return name;
  if (!agent["seconds"].is_null()) return fmt::format("{} ({} s)", name, agent["seconds"].text());
  return fmt::format("{} ({} simulations)", name,
                     agent["simulations"].integer(0, Budget::kMaxSimulations));
}

}  // namespace mctsnet
