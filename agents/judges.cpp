#include "agents/judges.h"

#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "baselines/evaluators.h"
#include "core/progress.h"
#include "core/shared_work.h"

namespace mctsnet {
namespace {

/// For one thread.
Networks with_cache(Networks networks, const AgentRecipe& recipe) {
  if (networks.evaluator)
    networks.evaluator = make_cached_evaluator(recipe.planning_model.game, networks.evaluator);
  return networks;
}

}  // namespace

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
      const Cost& cost = match.cost_of_a;
      const auto waste = static_cast<double>(is_on_clock(point) ? cost.network_calls : cost.moves);
      trials.push_back({point, match.score, game->spec().is_puzzle ? waste : 0});
      spdlog::info("{}: {:.3f}", settings_text(grid_settings(point, grid)), match.score.value);
    }
    return trials;
  };
}

}  // namespace mctsnet
