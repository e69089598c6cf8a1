#include <nlohmann/json.hpp>

#include "data/data_sets.h"
#include "tests/support/learned_search.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/torch_catch.h"
#include "train/search_stage.h"
#include "train/stage_runner.h"

namespace mctsnet {
namespace {

struct SearchTraining {
  std::unique_ptr<Stage> stage(const SearchStageSettings& settings) const {
    return make_search_stage({game}, model.search(), objective_of(game, config, model),
                             model.search()->simulation_policy, settings);
  }

  ScratchFolder cache;
  ThreadPool pool{2};
  GamePtr game = tictactoe_game();
  Config config = tiny_config({"agent/embedding=dense", "agent.embedding.size=8"});
  Model model = randomised_model(*game, config);
  Examples examples =
      DataSets(game, {.train = 200, .detours = 1, .cache = cache.path()}).get(Split::kTrain, pool);
};

TEST_CASE("a frozen part gets no gradient and does not move while all the others do") {
  const std::string frozen =
      GENERATE("tower", "embedding", "outcome", "backup", "simulation_policy", "readout");
  SearchTraining training;
  NamedTensors moved;
  for (const auto& [name, weight] : training.model.weights()) moved[name] = weight.detach().clone();
  const auto stage =
      training.stage({.stage = {.batch = 16, .learning_rate = Schedule::constant(0.01)},
                      .simulations = Schedule::constant(6),
                      .frozen = {frozen}});
  const Json metrics = StageRunner(*stage, training.model.weights(), 2, training.pool)
                           .train(training.examples, 1, 1, 0);

  for (const auto& [name, weight] : training.model.weights()) {
    moved[name] -= weight.detach();
    CHECK(weight.requires_grad() == (part_of(name) != frozen));
  }
  REQUIRE(training.model.parts().size() == 6);
  for (const std::string& part : training.model.parts()) {
    INFO(part << ", with " << frozen << " frozen");
    CHECK((metrics["gradient_norm"].value(part, 0.0) > 0) == (part != frozen));
    CHECK((largest_in_part(moved, part) > 0) == (part != frozen));
  }
}

TEST_CASE("the number of simulations and the learning rate follow their schedules") {
  SearchTraining training;
  const auto stage =
      training.stage({.stage = {.batch = 2, .learning_rate = {.start = 0.01, .end = 0}},
                      .simulations = {.start = 0, .end = 8}});
  StageRunner runner(*stage, training.model.weights(), 1, training.pool);
  for (int step = 1; step <= 4; ++step) {
    const Json metrics = runner.train(training.examples, step, 4, 0);
    CHECK(metrics["loss_by_simulations"].size() == 2U * step);
    CHECK(metrics["learning_rate"].get<double>() == Approx(0.01 * (4.5 - step) / 4));
  }
}

TEST_CASE("the gradient's reported variance is that between independent batches") {
  SearchTraining training;
  const auto stage = training.stage({.stage = {.batch = 16, .learning_rate = Schedule::constant(0)},
                                     .simulations = Schedule::constant(2),
                                     .frozen = {"tower"}});
  StageRunner runner(*stage, training.model.weights(), 4, training.pool);
  // E|g|² = |Eg|² + variance, and a batch 100 times as large has almost none of the second.
  constexpr int kSteps = 100;
  double squares = 0;
  double variance = 0;
  for (int step = 1; step <= kSteps; ++step) {
    const Json metrics = runner.train(training.examples, step, kSteps, 0);
    squares += std::pow(metrics["gradient_norm"]["readout"].get<double>(), 2) / kSteps;
    variance += metrics["gradient_variance"]["readout"].get<double>() / kSteps;
  }
  const auto large =
      training.stage({.stage = {.batch = 1600, .learning_rate = Schedule::constant(0)},
                      .simulations = Schedule::constant(2),
                      .frozen = {"tower"}});
  const double mean = StageRunner(*large, training.model.weights(), 1, training.pool)
                          .train(training.examples, 1, 1, 1)["gradient_norm"]["readout"];
  CHECK(variance == Approx(squares - (mean * mean)).epsilon(0.25));
}

TEST_CASE("preferring hard examples leaves the mean loss as it was, if their weights undo it") {
  SearchTraining training;
  const torch::NoGradGuard no_gradients;
  const auto loss_with = [&](int candidates, double reweighting = 1) {
    Rng rng(0);
    return training
        .stage({.frozen = {"tower"}, .candidates = candidates, .reweighting = reweighting})
        ->train_on(training.examples, 20'000, 0, rng)
        .measures.at("loss")
        .item<double>();
  };
  CHECK(loss_with(2) == Approx(loss_with(1)).epsilon(0.03));
  CHECK(loss_with(2, 0) > 1.05 * loss_with(1));
}

TEST_CASE("Adam's first step is the learning rate against the gradient's sign") {
  const Tensor weight = torch::tensor({1.0, 1.0}).view({1, 2}).requires_grad_();
  Optimizer adam({{"weight", weight}}, {.weight_decay = 0.5});
  adam.update(adam.gradients((weight * torch::tensor({3.0, -0.01})).sum()), 0.1, 1);
  CHECK(weight[0][0].item<double>() == Approx(0.95 - 0.1));
  CHECK(weight[0][1].item<double>() == Approx(0.95 + 0.1));
}

TEST_CASE("Muon moves weak directions about as far as strong ones") {
  const Tensor weight = torch::zeros({16, 25});
  const Tensor gradient = torch::eye(16, 25) * torch::logspace(0, -1.5, 16).unsqueeze(1);
  Optimizer({{"weight", weight}}, {.rule = OptimizerSettings::Rule::kMuon})
      .update({{"weight", gradient}}, 1, 1);
  // 0.2 * sqrt(25) is 1, and the iteration lands between 0.68 and 1.21.
  CHECK(weight.diagonal().max().item<double>() < -0.65);
  CHECK(weight.diagonal().min().item<double>() > -1.25);
}

}  // namespace
}  // namespace mctsnet
