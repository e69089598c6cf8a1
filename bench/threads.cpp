// The same work, cut into the same pieces, on one thread and on two.

#include "bench/suites.h"
#include "eval/arena.h"
#include "train/actor.h"

namespace mctsnet::detail {

BenchResults measure_threads(const Workbench& bench) {
  constexpr int kGames = 64;
  constexpr int kGamesInStep = 16;
  std::array pools{ThreadPool(1), ThreadPool(2)};
  const auto speed_up = [&](const std::function<void(ThreadPool&)>& work) {
    const std::vector<double> seconds =
        bench.time({[&] { work(pools[0]); }, [&] { work(pools[1]); }});
    return seconds[0] / seconds[1];
  };

  const Examples examples = bench.examples();
  const std::vector<double> steps = bench.time({bench.step(bench.stage, 2, examples, pools[0]),
                                                bench.step(bench.stage, 2, examples, pools[1])});

  const AgentFactory puct = follow_training(bench.model, bench.puct);
  const double self_play = speed_up([&](ThreadPool& pool) {
    act(*bench.game, {.learner = puct},
        {.games = kGames, .batch = kGamesInStep, .sampled_plies = 8}, bench.seed, pool);
  });

  const double arena = speed_up([&](ThreadPool& pool) {
    const GameSpec& spec = bench.game->spec();
    play_match(*bench.game, follow_training(bench.model, bench.mctsnet), puct,
               {.games = kGames / spec.players * spec.players,
                .opening_plies = spec.landmarks.opening_plies,
                .batch = kGamesInStep,
                .seed = bench.seed},
               pool);
  });
  return {{"two_threads_vs_one", steps[0] / steps[1]},
          {"self_play_two_threads_vs_one", self_play},
          {"arena_two_threads_vs_one", arena}};
}

}  // namespace mctsnet::detail
