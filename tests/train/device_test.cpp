// The same checks on a GPU, where there is one, and on a stand-in.

#include "nets/device.h"

#include <cstdio>

#include <nlohmann/json.hpp>

#include "agents/agents.h"
#include "games/catalog.h"
#include "nets/world_net.h"
#include "tests/support/learned_search.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/stand_in_device.h"
#include "tests/support/torch_catch.h"
#include "train/batch.h"
#include "train/training.h"

namespace mctsnet {
namespace {

class OnHardware {
 public:
  explicit OnHardware(const Hardware& chosen) { use_hardware(chosen); }
  OnHardware(const OnHardware&) = delete;
  OnHardware& operator=(const OnHardware&) = delete;
  ~OnHardware() { use_hardware({}); }
};

Config train_config(const Overrides& overrides) {
  return compose({.search_path = {MCTSNET_SOURCE_DIR "/configs"},
                  .name = "train",
                  .overrides = overrides})
      .job;
}

/// The answers and the gradients of one traced search, on the host.
NamedTensors searched_on(const Hardware& chosen, const Config& config, FixedPaths& paths) {
  const OnHardware scope(chosen);
  const GamePtr game = tictactoe_game();
  const Model model = fresh_model(*game, config);
  const torch::TensorOptions options = model.search()->options();
  REQUIRE(options.device() == torch::Device(chosen.device));
  for (const auto& [name, weight] : model.weights()) {
    weight.detach().add_(torch::randn(weight.sizes()).to(options), 0.1);
  }

  Examples examples(game);
  for (const char* moves : {"", "40", "0134", "048531"}) {
    const Line line = parse_line(*game, moves);
    examples.add(line, label_of(solvers_for(game)()->solve(line.state), game->spec()));
  }
  const Batch batch = make_batch(examples, std::vector<Pick>{{0}, {1}, {2}, {3}}, options);
  const Trace trace = trace_search(*model.search(), *game, batch.positions, paths.rewind(), {8});
  const Tensor losses =
      (*Losses::make(config["trainer"]["loss"], game->spec()))(trace.answers, batch.targets);
  NamedTensors found = gradients_of(losses.mean() + trace.path_log_probability.mean(), model);
  found["policy"] = trace.answers.log_policy.exp();
  found["value"] = trace.answers.value_logits;
  for (auto& [name, tensor] : found) tensor = to_host(tensor, torch::kFloat);
  return found;
}

/// Returns the largest error, relative to the length of all the CPU's numbers.
double check_agrees_with_cpu(const Hardware& chosen, double tolerance) {
  std::vector<Config> configs;
  for (const Overrides& variant : search_variants()) configs.push_back(tiny_config(variant));
  for (const std::string network : {"aznet", "pooled_resnet"}) {
    configs.push_back(
        train_config({"network=" + network, "network.channels=8", "network.blocks=1"}));
  }
  for (const std::string network : {"mlp", "transformer"})
    configs.push_back(train_config({"network=" + network}));
  double largest = 0;
  for (const Config& config : configs) {
    INFO(to_yaml(config["network"]) << to_yaml(config["agent"]));
    FixedPaths paths;
    const Tensor expected = flatten_tensors(searched_on({}, config, paths));
    const Tensor found = flatten_tensors(searched_on(chosen, config, paths));
    const double error = ((found - expected).norm() / expected.norm()).item<double>();
    CHECK(error < tolerance);
    largest = std::max(largest, error);
  }
  return largest;
}

/// Each trainer pauses on one device, goes on on the other, and its model then plays on the first.
void check_trainers_move_between(const Hardware& first, const Hardware& second) {
  for (const Overrides& trainer :
       std::vector<Overrides>{{"trainer.dagger.every=3", "trainer.dagger.positions=8",
                               "trainer.search.frozen=[]", "agent.simulations=3"},
                              {"trainer=selfplay", "agent.simulations=3",
                               "trainer.teacher.simulations=3", "trainer.round.games=2"},
                              {"trainer=ppo", "agent=policy"},
                              {"trainer=world_model", "agent=policy"}}) {
    INFO(trainer.front());
    const ScratchFolder folder;
    ThreadPool pool(2);
    const GamePtr game = tictactoe_game();
    Overrides overrides{"+experiment=smoke", "game=tictactoe", "trainer.steps=6",
                        "data.cache=" + folder.path().string()};
    overrides.insert(overrides.end(), trainer.begin(), trainer.end());
    const auto train_on = [&](const Hardware& chosen, const std::string& override) {
      const OnHardware scope(chosen);
      Overrides all = overrides;
      all.push_back(override);
      const Config config = train_config(all);
      return prepare_training(config, game, training_data(config, game)).run({pool, folder.path()});
    };
    CHECK(train_on(first, "trainer.pause_at=4").step == 4);
    const TrainingResult result = train_on(second, "resume=" + folder.path().string());
    CHECK(result.step == 6);
    CHECK(result.validation_loss.value_or(0) > 0);

    const OnHardware scope(first);
    overrides.push_back(trainer.front() == "trainer=world_model"
                            ? "agent=uct"
                            : "agent.checkpoint=" + folder.path().string());
    if (overrides.back() == "agent=uct")
      overrides.insert(overrides.end(),
                       {"agent.simulations=3", "agent.model=" + folder.path().string()});
    Turns turns;
    turns.add(game->start(), 0, 0);
    CHECK(load_agent(train_config(overrides)["agent"], game)()->decide(turns).size() == 1);
  }
}

TEST_CASE("bfloat16 changes outputs and gradients, but only a little") {
  CHECK(check_agrees_with_cpu({.precision = Precision::kBfloat16}, 0.2) > 1e-4);
}

bool has_gpu() {
  if (cuda_device_count() == 0) std::puts("SKIPPED: there is no GPU");
  return cuda_device_count() > 0;
}

TEST_CASE("a GPU gives the CPU's outputs and gradients in every precision", "[.gpu]") {
  if (!has_gpu()) return;
  check_agrees_with_cpu({"cuda:0", Precision::kFloat32}, 1e-3);
  check_agrees_with_cpu({"cuda:0", Precision::kTf32}, 0.05);
  check_agrees_with_cpu({"cuda:0", Precision::kBfloat16}, 0.2);
}

TEST_CASE("every trainer runs on a GPU, and its checkpoints move to and from it", "[.gpu]") {
  if (!has_gpu()) return;
  check_trainers_move_between({"cuda:0"}, {});
  check_trainers_move_between({}, {"cuda:0", Precision::kBfloat16});
}

#ifdef MCTSNET_HAS_STAND_IN_DEVICE

/// Before main, since autograd counts the devices once.
const std::string stand_in_device = stand_in::device();

TEST_CASE("the stand-in device refuses the host's tensors") {
  const Tensor ones = torch::ones({2}, torch::Device(stand_in_device));
  CHECK(to_vector<float>(ones + ones) == std::vector<float>{2, 2});
  CHECK_THROWS_WITH(ones.dot(torch::ones({2})), contains("mixes devices"));
}

TEST_CASE("another device gives the CPU's outputs and gradients") {
  check_agrees_with_cpu({stand_in_device}, 1e-4);
}

TEST_CASE("every trainer runs on another device, and its checkpoints move to and from it") {
  check_trainers_move_between({stand_in_device}, {});
  check_trainers_move_between({}, {stand_in_device});
}

TEST_CASE("the host waits for the device once a simulation, whatever the batch and the depth") {
  const OnHardware scope({stand_in_device});
  const GamePtr game = tictactoe_game();
  for (const Overrides& variant : search_variants()) {
    const Model model = fresh_model(*game, tiny_config(variant));
    FixedPaths paths;
    stand_in::waits = 0;
    const Trace trace = trace_search(*model.search(), *game,
                                     states_after(*game, {"", "40", "048531"}), paths, {20});
    gradients_of(trace.answers.value_logits.sum() + trace.path_log_probability.sum(), model);
    const int waits = stand_in::waits;
    // With the root's context, π is asked at each level.
    CHECK(waits ==
          (model.search()->reads_context() ? trace.path_length.amax(1).sum().item<int>() : 1 + 20));
    CHECK(trace.path_length.max().item<float>() > 1);
  }
}

TEST_CASE("a world model makes the host wait once, whatever the batch") {
  const OnHardware scope({stand_in_device});
  const GamePtr game = tictactoe_game();
  const WorldNet world(game->spec(), tiny_config()["network"], 1, 0);
  const std::vector scenes(50, scene_of(*game, game->start()));
  stand_in::waits = 0;
  CHECK(world.predict(scenes, std::vector<Action>(50, 4)).size() == 50);
  CHECK(stand_in::waits == 1);
}

#endif

}  // namespace
}  // namespace mctsnet
