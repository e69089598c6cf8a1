#include "bench/benchmarks.h"

#include <map>

#include <spdlog/spdlog.h>

#include "bench/suites.h"
#include "eval/keys.h"
#include "games/catalog.h"
#include "mctsnet/objective.h"
#include "mctsnet/packed_check.h"
#include "train/config/keys.h"

namespace mctsnet {

std::function<BenchResults()> prepare_benchmarks(const Config& config, const GamePtr& game) {
  using namespace detail;
  config["network"]["name"].one_of({"resnet"});  // The count of FLOPs knows no other.
  for (const char* agent : {"agent", "puct", "gumbel"}) {
    pass_over(config[agent]["checkpoint"], "the benchmark makes its own weights");
  }
  const std::uint64_t seed = read_seed(config["seed"]);
  const Config trainer = config["trainer"];
  Workbench bench{.game = game,
                  .model = Model(game->spec(), config["network"], config["agent"], seed),
                  .objective = read_objective(trainer, game->spec()),
                  .shards = trainer["shards"].integer(1, kMaxShards),
                  .mctsnet = read_agent(config["agent"], game),
                  .puct = read_agent(config["puct"], game),
                  .gumbel = read_agent(config["gumbel"], game),
                  .simulations = config["agent"]["simulations"].integer(1, 1000),
                  .batch = config["batch"].integer(4, 8192),
                  .solver_positions = config["solver_positions"].integer(1, 1'000'000),
                  .repeats = config["repeats"].integer(1, 1000),
                  .seed = seed};
  bench.objective.attach(bench.model.search()->shapes, game);
  bench.stage = read_search_stage(config, bench.shards, bench.simulations);
  bench.stage.stage.batch = bench.batch;
  bench.stage.stage.learning_rate = Schedule::constant(0);
  if (bench.mctsnet.inference != Inference::kTorch)
    bench.stage.pack = search_packer(bench.model, game);
  for (const char* key : {"name", "steps", "tower_share", "checkpoint_every", "log_every",
                          "pause_at", "dagger", "tower", "warm_up", "end_to_end"})
    pass_over(trainer[key], "the benchmark times single steps of the search stage");
  if (bench.batch % bench.shards != 0) config["batch"].fail("must be a multiple of trainer.shards");
  if (bench.batch % 2 != 0) config["batch"].fail("must be even, for two threads to share it");
  bench.uct_simulations = config["uct"]["simulations"].integer(1, Budget::kMaxSimulations);
  for (const auto& [name, rules] : config["uct"]["games"].entries()) {
    bench.uct_games.emplace_back(name, Games::make(rules));
  }

  const std::map<std::string, Suite> known{{"operations", measure_operations},
                                           {"solver", measure_solver},
                                           {"training", measure_training},
                                           {"scaling", measure_scaling},
                                           {"threads", measure_threads},
                                           {"moves", measure_moves},
                                           {"uct", measure_uct},
                                           {"self_play", measure_self_play},
                                           {"gru", measure_gru}};
  std::vector<std::string> names;
  names.reserve(known.size());
  for (const auto& [name, suite] : known) names.push_back(name);
  std::vector<std::string> chosen;
  for (const Config& name : config["suites"].items()) {
    const std::string& suite = chosen.emplace_back(name.one_of(names));
    if (suite == "solver" && !game->spec().has_solver)
      name.fail("leave out solver: this game has none");
    if (suite != "moves") continue;
    if (const std::string part = pack_if_faithful(bench.model, game, true).obstacle;
        !part.empty()) {
      name.fail(fmt::format("leave out moves: {} runs only on LibTorch", part));
    }
  }
  if (chosen.empty()) config["suites"].fail("names none");

  return [=] {
    BenchResults results;
    for (const std::string& name : chosen) {
      spdlog::info("measuring {}", name);
      for (auto& figure : known.at(name)(bench)) results.push_back(std::move(figure));
    }
    return results;
  };
}

}  // namespace mctsnet
