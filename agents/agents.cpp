#include "agents/agents.h"

#include <spdlog/spdlog.h>

#include "agents/grid.h"
#include "core/resources.h"
#include "core/run_files.h"
#include "core/strings.h"
#include "games/position_file.h"

namespace mctsnet {
namespace {

namespace fs = std::filesystem;
using Needs = AgentRecipe::Needs;

}  // namespace

fs::path detail::pretrained_file(const Config& agent, Needs needs, const GameSpec& spec) {
  std::string game = detail::join(spec.name, '-', spec.variant);
  std::ranges::replace(game, ' ', '-');
  const std::string kind = needs == Needs::kSearch ? agent["name"].text() : "tower";
  return pretrained_folder() / fmt::format("{}-{}.safetensors", game, kind);
}

Config resolve_agent(const Config& agent, const GameSpec& spec) {
  if (agent["name"].text() != "auto") return agent;
  agent.ignore();
  const bool has_model =
      agent["checkpoint"].text() != "pretrained" ||
      fs::exists(detail::pretrained_file(agent["learned"], Needs::kSearch, spec));
  Config chosen = agent[has_model ? "learned" : "plain"];
  for (const char* key : {"checkpoint", "simulations", "seconds", "calls"}) {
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

fs::path agent_model_file(const Config& agent, Needs needs, const GameSpec& spec) {
  const Config checkpoint = agent["checkpoint"];
  if (checkpoint.is_null()) checkpoint.fail("needs a model file, a run folder or 'pretrained'");
  if (checkpoint.text() != "pretrained") return model_file(checkpoint.path());

  const std::string name = needs == Needs::kSearch ? agent["name"].text() : "tower";
  fs::path file = detail::pretrained_file(agent, needs, spec);
  if (!fs::exists(file)) {
    checkpoint.fail(fmt::format(
        "no pretrained {} ships for {}; make one with `mctsnet train` and name its folder here",
        name, spec.identity()));
  }
  return file;
}

void check_can_play(const Config& agent, const AgentRecipe& recipe, const Game& game,
                    const Assignment& assignment) {
  if (recipe.needs != Needs::kNothing || recipe.planning_model.perceive) {
    check_networks_fit(game, assignment.records);
  }
  const int solvable = game.spec().landmarks.solvable_from_ply;
  const auto objection = [&](int ply) {
    return fmt::format("needs the exact solver, which reaches {} from ply {} on, not at ply {}",
                       game.spec().identity(), solvable, ply);
  };
  if (!recipe.solves) return;
  for (const PositionRecord& record : assignment.records) {
    if (record.line.ply() < solvable)
      throw InputError("{}: {} {}", record.source, agent["name"].text(),
                       objection(record.line.ply()));
  }
  if (assignment.records.empty() && assignment.first_ply.value_or(solvable) < solvable)
    agent["name"].fail(objection(*assignment.first_ply));
}

bool is_on_clock(const Config& agent) { return agent.has("calls") && !agent["calls"].is_null(); }

std::string describe_agent(const Config& agent) {
  std::string name = agent["name"].text();
  if (is_on_clock(agent)) return fmt::format("{} ({} calls a game)", name, agent["calls"].text());
  if (!agent.has("simulations")) return name;
  if (!agent["seconds"].is_null()) return fmt::format("{} ({} s)", name, agent["seconds"].text());
  return fmt::format("{} ({} simulations)", name,
                     agent["simulations"].integer(0, Budget::kMaxSimulations));
}

}  // namespace mctsnet
