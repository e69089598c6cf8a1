#include "agents/grid.h"

#include <set>

#include <nlohmann/json.hpp>

#include "agents/agents.h"

namespace mctsnet {
namespace {

constexpr int kMaxGridPoints = 10'000;

/// A puzzle's values are small and close together, so exploration needs a wider range, and an agent
/// has first of all to leave loops. Only whole games can judge the first five keys.
constexpr std::string_view kPuzzleGrid = R"(
repeat_penalty: [0.0, 0.02, 0.2, 2.0, 20.0]
repeat_merit: [policy, value]
proofs: [false, true]
transpositions: [false, true]
reuse_subtree: [false, true]
scale_values: [false, true]
exploration: [0.01, 0.03, 0.1, 0.25, 1.0, 3.0, 10.0]
first_play_offset: [-0.3, -0.1, -0.02, 0.0, 0.05]
)";

/// They come first, since the rest depend on how the calls are spent.
Json clock_grid(const GameSpec& spec) {
  return {{"pace", spec.is_puzzle ? Json{0.5, 1.8, 5.0, 30.0} : Json{1.0, 1.4, 1.8, 2.5}},
          {"focus", {0.0, 0.5, 1.0, 2.0}}};
}

}  // namespace

bool can_be_tuned(const Config& agent, const std::string& key) {
  const std::set<std::string> fixed{"name",          "checkpoint", "value_checkpoint",
                                    "value_reading", "model",      "inference"};
  return agent.has(key) && !agent[key].is_map() && !fixed.contains(key);
}

Json grid_of(const Config& agent, const GameSpec& spec, Purpose purpose) {
  Json own = agent.has("grid") ? agent["grid"].to_json() : Json::object();
  // A grid that the user has made anew is the whole grid.
  if (agent.has("grid") && !is_default(agent["grid"])) return own;
  const bool is_paced = is_on_clock(agent) && agent.has("pace") && purpose == Purpose::kPlay;
  Json grid = is_paced ? clock_grid(spec) : Json::object();
  if (!spec.is_puzzle) {
    grid.update(own);
    if (is_paced && agent.has("variance_scale")) grid["variance_scale"] = {0.0, 0.85};
    return grid;
  }
  const bool is_imagined = agent.has("model") && agent["model"].to_json() != "rules";
  for (const auto& [key, values] : Config::from_yaml(kPuzzleGrid).entries()) {
    const bool needs_rules = key == "proofs" || key == "transpositions" || key == "reuse_subtree";
    const bool needs_games = needs_rules || key.starts_with("repeat_");
    if (!agent.has(key) || (needs_games && purpose != Purpose::kPlay) ||
        (needs_rules && is_imagined)) {
      continue;
    }
    grid[key] = values.to_json();
  }
  for (const auto& [key, values] : own.items()) {
    if (!grid.contains(key) || !is_default(agent["grid"][key])) grid[key] = values;
  }
  return grid;
}

void check_grid(const Config& agent, const GamePtr& game) {
  const Config grid = agent["grid"];
  const AgentRecipe::Needs needs = Agents::make(agent, game).needs;
  std::int64_t points = 1;
  for (const auto& [key, values] : grid.entries()) {
    if (!can_be_tuned(agent, key)) values.fail("the agent has no such setting to tune");
    if (values.items().empty()) values.fail("needs at least one value");
    if (!agent[key].is_from_command_line()) points *= std::ssize(values.items());
    if (points > kMaxGridPoints) {
      grid.fail(fmt::format("has more than {} combinations", kMaxGridPoints));
    }
    for (const Config& value : values.items()) {
      if (Agents::make(agent.with(key, value), game).needs != needs) {
        value.fail("would change which network the agent needs");
      }
    }
  }
  grid.ignore();
}

}  // namespace mctsnet
