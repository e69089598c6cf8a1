#include "eval/tuning.h"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace mctsnet {
namespace {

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
