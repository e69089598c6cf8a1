#include "experiments/tuning.h"

#include <set>

#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "baselines/evaluators.h"
#include "core/progress.h"
#include "core/shared_work.h"

namespace mctsnet {
namespace {

/// A puzzle's values are small and close together, so exploration needs a wider range, and an agent
/// has first of all to leave loops. Only whole games can judge the first three keys.
constexpr std::string_view kPuzzleGrid = R"(
repeat_penalty: [0.0, 0.02, 0.2, 2.0, 20.0]
repeat_merit: [policy, value]
reuse_subtree: [false, true]
scale_values: [false, true]
exploration: [0.01, 0.03, 0.1, 0.25, 1.0, 3.0, 10.0]
first_play_offset: [-0.3, -0.1, -0.02, 0.0, 0.05]
)";

using Axes = std::vector<std::pair<std::string, Config>>;

Axes free_axes(const Config& agent, const Json& grid) {
  Axes axes = Config::from_json(grid, "the grid").entries();
  std::erase_if(axes, [&](const auto& axis) { return agent[axis.first].is_from_command_line(); });
  return axes;
}

void rank_trials(std::vector<Trial>& trials) {
  std::ranges::stable_sort(
      trials, {}, [](const Trial& trial) { return std::pair(-trial.merit.value, trial.waste); });
}

/// For one thread.
Networks with_cache(Networks networks, const AgentRecipe& recipe) {
  if (networks.evaluator)
    networks.evaluator = make_cached_evaluator(recipe.planning_model.game, networks.evaluator);
  return networks;
}

std::vector<Config> grid_points(const Config& agent, const Json& grid) {
  std::vector<Config> points{agent};
  for (const auto& [key, values] : free_axes(agent, grid)) {
    std::vector<Config> extended;
    for (const Config& point : points) {
      for (const Config& value : values.items()) extended.push_back(point.with(key, value));
    }
    points = std::move(extended);
  }
  return points;
}

}  // namespace

bool can_be_tuned(const Config& agent, const std::string& key) {
  const std::set<std::string> fixed{"name",          "checkpoint", "value_checkpoint",
                                    "value_reading", "model",      "inference"};
  return agent.has(key) && !agent[key].is_map() && !fixed.contains(key);
}

Json grid_of(const Config& agent, const GameSpec& spec, Purpose purpose) {
  const Json own = agent.has("grid") ? agent["grid"].to_json() : Json::object();
  // A grid that the user has made anew is the whole grid.
  if (!spec.is_puzzle || (agent.has("grid") && !is_default(agent["grid"]))) return own;
  const bool is_imagined = agent.has("model") && agent["model"].to_json() != "rules";
  Json grid = Json::object();
  for (const auto& [key, values] : Config::from_yaml(kPuzzleGrid).entries()) {
    const bool needs_games = key.starts_with("repeat_") || key == "reuse_subtree";
    if (!agent.has(key) || (needs_games && purpose != Purpose::kPlay) ||
        (key == "reuse_subtree" && is_imagined)) {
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
    points *= std::ssize(values.items());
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

Judge judge_by_accuracy(const Networks& networks, const GamePtr& game, const Exam& validation,
                        const DecisionSettings& deciding, ThreadPool& pool) {
  return [&](const std::vector<Config>& points) {
    std::vector<AgentRecipe> recipes;
    recipes.reserve(points.size());
    for (const Config& point : points) recipes.push_back(Agents::make(point, game));

    // [position][trial], added up afterwards so that the order of the threads cannot matter.
    std::vector lost(validation.size(), std::vector<float>(points.size()));
    Progress progress(deciding.title, std::ssize(points) * validation.size());
    fill_spans(pool, lost, deciding.batch, [&](Span span) {
      // All the trials search much the same positions, so the tower sees each only once.
      const Networks cached = with_cache(networks, recipes.front());
      const Turns turns = turns_of(validation.positions, span, deciding.seed);
      for (std::size_t trial = 0; trial < points.size(); ++trial) {
        int index = span.begin;
        for (const Decision& decision : recipes[trial].build(cached)()->decide(turns)) {
          lost[index][trial] = value_lost(validation.solutions[index], decision.action);
          ++index;
        }
        progress.advance_shared(span.size());
      }
    });

    std::vector<Trial> trials;
    for (std::size_t trial = 0; trial < points.size(); ++trial) {
      int kept = 0;
      double waste = 0;
      for (const std::vector<float>& by_trial : lost) {
        kept += by_trial[trial] > 0 ? 0 : 1;
        waste += by_trial[trial];
      }
      trials.push_back({points[trial], wilson_interval(kept, validation.size()), waste});
    }
    return trials;
  };
}

Judge judge_by_score(const Config& agent, const Json& grid, const Networks& networks,
                     const GamePtr& game, const ArenaSettings& arena, ThreadPool& pool) {
  return [&](const std::vector<Config>& points) {
    const auto player = [&](const Config& config) -> AgentFactory {
      // The searches of one game overlap.
      return [&, recipe = Agents::make(config, game)] {
        return recipe.build(with_cache(networks, recipe))();
      };
    };
    std::vector<Trial> trials;
    for (const Config& point : points) {
      const MatchResult match = play_match(*game, player(point), player(agent), arena, pool);
      trials.push_back({point, match.score, game->spec().is_puzzle ? match.cost_of_a.moves : 0.0});
      spdlog::info("{}: {:.3f}", settings_text(grid_settings(point, grid)), match.score.value);
    }
    return trials;
  };
}

std::vector<Trial> tune_agent(const Config& agent, const Json& grid, const Judge& judge) {
  std::vector<Trial> trials = judge(grid_points(agent, grid));
  rank_trials(trials);
  return trials;
}

std::vector<Trial> tune_key_by_key(const Config& agent, const Json& grid, const Judge& judge) {
  std::vector<Trial> trials = judge({agent});
  for (const auto& [key, values] : free_axes(agent, grid)) {
    const Config best = trials.front().agent;
    std::vector<Config> points;
    for (const Config& value : values.items()) {
      if (value.to_json() != best[key].to_json()) points.push_back(best.with(key, value));
    }
    if (!points.empty()) std::ranges::move(judge(points), std::back_inserter(trials));
    rank_trials(trials);
  }
  return trials;
}

Json grid_settings(const Config& agent, const Json& grid) {
  Json settings = Json::object();
  for (const auto& [key, values] : grid.items()) settings[key] = agent[key].to_json();
  return settings;
}

ArenaSettings tuning_arena(ArenaSettings arena) {
  arena.seed = derive_seed(arena.seed, "tuning");
  arena.title = "tuning";
  return arena;
}

std::string settings_text(const Json& settings) {
  std::string text;
  for (const auto& [key, value] : settings.items()) {
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", key,
                        value.is_string() ? value.get<std::string>() : value.dump());
  }
  return text;
}

}  // namespace mctsnet
