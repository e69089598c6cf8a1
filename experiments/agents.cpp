#include "experiments/agents.h"

#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "experiments/resources.h"
#include "experiments/tuning.h"
#include "mctsnet/model.h"
#include "train/run_files.h"

namespace mctsnet {
namespace {

namespace fs = std::filesystem;
using Needs = AgentRecipe::Needs;

constexpr std::array kSearchParts{"embedding", "backup", "simulation_policy", "readout"};

Networks networks_of(const Model& model, const fs::path& file, Needs needs, const GamePtr& game) {
  if (needs == Needs::kSearch && !model.search()) {
    throw InputError("{}: holds a tower but no learned search; train one with agent=mctsnet",
                     file.string());
  }
  return {.evaluator = make_network_evaluator(game, model.tower()), .search = model.search()};
}

/// A checkpoint's architecture wins, but not silently.
void warn_of_differences(const Config& agent, const Model& model, const fs::path& file) {
  const Json stored = Json::parse(model.architecture())["search"];
  if (stored["name"] != agent["name"].to_json()) {
    spdlog::warn("{} was trained as {}; choose that agent to get its settings for play",
                 file.string(), stored["name"].dump());
    return;
  }
  if (stored["model"] != agent["model"].to_json()) {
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

}  // namespace

AgentRecipe read_agent(const Config& agent, const GamePtr& game) {
  AgentRecipe recipe = Agents::make(agent, game);
  if (agent.has("checkpoint")) agent["checkpoint"].ignore();
  if (agent.has("grid")) check_grid(agent, game);
  return recipe;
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
  fs::path file = pretrained_folder() / fmt::format("{}{}{}-{}.safetensors", spec.name,
                                                    spec.variant.empty() ? "" : "-", spec.variant,
                                                    needs == Needs::kSearch ? name : "tower");
  if (!fs::exists(file)) {
    checkpoint.fail(fmt::format(
        "no pretrained {} ships for {}; make one with `mctsnet train` and name its folder here",
        name, spec.identity()));
  }
  return file;
}

Networks load_networks(const fs::path& file, Needs needs, const GamePtr& game) {
  return networks_of(Model::load(file, game->spec()), file, needs, game);
}

Networks load_networks(const Config& agent, const AgentRecipe& recipe, const GamePtr& game) {
  if (recipe.needs == Needs::kNothing) {
    if (agent.has("checkpoint") && !agent["checkpoint"].is_null() &&
        agent["checkpoint"].text() != "pretrained") {
      agent["checkpoint"].fail("this agent, as configured, uses no network");
    }
    return {};
  }
  const fs::path file = checkpoint_file(agent, recipe.needs, game->spec());
  const Model model = Model::load(file, game->spec());
  Networks networks = networks_of(model, file, recipe.needs, game);
  if (recipe.needs == Needs::kSearch) {
    const MctsNet checked(agent, game->spec(), model.tower());  // Reads the parts' keys.
    warn_of_differences(agent, model, file);
  }
  return networks;
}

AgentFactory load_agent(const Config& agent, const GamePtr& game) {
  const AgentRecipe recipe = read_agent(agent, game);
  return recipe.build(load_networks(agent, recipe, game));
}

std::string describe_agent(const Config& agent) {
  std::string name = agent["name"].text();
  if (!agent.has("simulations")) return name;
  if (!agent["seconds"].is_null()) return fmt::format("{} ({} s)", name, agent["seconds"].text());
  return fmt::format("{} ({} simulations)", name,
                     agent["simulations"].integer(0, Budget::kMaxSimulations));
}

}  // namespace mctsnet
