#include "train/ladder.h"

#include <nlohmann/json.hpp>

#include "baselines/evaluators.h"
#include "baselines/simple_agents.h"
#include "baselines/uct.h"

namespace mctsnet {

Json Ladder::climb(const GamePtr& game, const AgentFactory& agent, ThreadPool& pool) const {
  Json scores = Json::object();
  for (const int budget : simulations) {
    const AgentFactory rung = [&] {
      if (budget == 0) return make_random_agent(game);
      return make_uct(game, make_rollout_evaluator(game), {.search = {.budget = {budget}}});
    };
    const double score = play_match(*game, agent, rung, arena, pool).score.value;
    if (game->spec().is_puzzle) return {{"solved", score}};
    scores[budget == 0 ? "random" : fmt::format("uct_{}", budget)] = score;
  }
  return scores;
}

}  // namespace mctsnet
