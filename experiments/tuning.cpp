#include "experiments/tuning.h"

#include <set>

#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "baselines/evaluators.h"
#include "core/progress.h"
#include "core/shared_work.h"

namespace mctsnet {
namespace {

std::vector<std::pair<std::string, Config>> free_axes(const Config& agent) {
  std::vector<std::pair<std::string, Config>> axes = agent["grid"].entries();
  std::erase_if(
      axes, [&](const auto& axis) { return agent[axis.first].origin().starts_with("override"); });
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

std::vector<Config> grid_points(const Config& agent) {
  std::vector<Config> points{agent};
  for (const auto& [key, values] : free_axes(agent)) {
    std::vector<Config> extended;
    for (const Config& point : points) {
      for (const Config& value : values.items()) extended.push_back(point.with(key, value));
    }
    points = std::move(extended);
  }
  return points;
}

}  // namespace

void check_grid(const Config& agent, const GamePtr& game) {
  const Config grid = agent["grid"];
  const AgentRecipe::Needs needs = Agents::make(agent, game).needs;
  std::int64_t points = 1;
  // These shape the networks, which all trials share.
  const std::set<std::string> fixed{"name", "checkpoint", "value_checkpoint", "value_reading",
                                    "model"};
  for (const auto& [key, values] : grid.entries()) {
    if (!agent.has(key) || agent[key].is_map() || fixed.contains(key)) {
      values.fail("the agent has no such setting to tune");
    }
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

Judge judge_by_score(const Config& agent, const Networks& networks, const GamePtr& game,
                     const ArenaSettings& arena, ThreadPool& pool) {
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
      spdlog::info("{}: {:.3f}", settings_text(grid_settings(point)), match.score.value);
    }
    return trials;
  };
}

std::vector<Trial> tune_agent(const Config& agent, const Judge& judge) {
  std::vector<Trial> trials = judge(grid_points(agent));
  rank_trials(trials);
  return trials;
}

std::vector<Trial> tune_key_by_key(const Config& agent, const Judge& judge) {
  std::vector<Trial> trials = judge({agent});
  for (const auto& [key, values] : free_axes(agent)) {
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

Json grid_settings(const Config& agent) {
  Json settings = Json::object();
  if (!agent.has("grid")) return settings;
  for (const auto& [key, values] : agent["grid"].entries()) settings[key] = agent[key].to_json();
  return settings;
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
