#include "experiments/tuning.h"

#include <set>

#include <nlohmann/json.hpp>

#include "baselines/evaluators.h"
#include "core/progress.h"
#include "core/shared_work.h"

namespace mctsnet {
namespace {

std::vector<Config> grid_points(const Config& agent) {
  std::vector<Config> points{agent};
  for (const auto& [key, values] : agent["grid"].entries()) {
    if (agent[key].origin().starts_with("override")) continue;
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

std::vector<Trial> tune_agent(const Config& agent, const Networks& networks, const GamePtr& game,
                              const Exam& validation, const Answering& answering,
                              ThreadPool& pool) {
  std::vector<Trial> trials;
  std::vector<AgentRecipe> recipes;
  for (const Config& point : grid_points(agent)) {
    trials.push_back({.agent = point});
    recipes.push_back(Agents::make(point, game));
  }

  // [position][trial], added up afterwards so that the order of the threads cannot matter.
  std::vector lost(validation.size(), std::vector<float>(trials.size()));
  Progress progress(answering.title, std::ssize(trials) * validation.size());
  fill_spans(pool, lost, answering.batch, [&](Span span) {
    // All the trials search much the same positions, so the tower sees each only once.
    Networks cached = networks;
    if (networks.evaluator) {
      cached.evaluator = make_cached_evaluator(recipes.front().model.game, networks.evaluator);
    }
    const Turns turns = turns_of(validation.positions, span, answering.seed);
    for (std::size_t trial = 0; trial < trials.size(); ++trial) {
      int index = span.begin;
      for (const Decision& decision : recipes[trial].build(cached)()->decide(turns)) {
        lost[index][trial] = value_lost(validation.solutions[index], decision.action);
        ++index;
      }
      progress.advance_shared(span.size());
    }
  });

  for (std::size_t trial = 0; trial < trials.size(); ++trial) {
    for (const std::vector<float>& by_trial : lost) {
      trials[trial].errors += by_trial[trial] > 0 ? 1 : 0;
      trials[trial].value_lost += by_trial[trial];
    }
  }
  std::ranges::stable_sort(
      trials, {}, [](const Trial& trial) { return std::pair(trial.errors, trial.value_lost); });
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
