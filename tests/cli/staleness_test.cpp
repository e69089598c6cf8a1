// A result is used again, or averaged with another, only if config and inputs were the same.

#include "tests/cli/program.h"

namespace mctsnet {
namespace {

constexpr const char* kOneStep =
    "train +experiment=smoke game=tictactoe agent=policy trainer.steps=60 trainer.pause_at=1 "
    "hydra.run.dir=model";
constexpr const char* kMeasure = "accuracy game=tictactoe agent=policy agent.checkpoint=model ";

std::vector<double> accuracies_of(const Json& sweep) {
  std::vector<double> all;
  for (const Json& job : sweep["jobs"]) all.push_back(job["result"]["accuracy"]);
  return all;
}

TEST_CASE("a sweep measures again once its model has been trained on") {
  const Shell shell;
  shell.json(kOneStep);
  const std::string sweep = std::string(kMeasure) + "-m hydra.sweep.dir=sweep ";
  const double before = accuracies_of(shell.json(sweep + "seed=0,1")).front();
  CHECK_THAT(shell.run(sweep + "seed=0,1").err, contains("0 of 2 jobs to do"));

  shell.json("train resume=model");
  const double after = shell.json(kMeasure)["accuracy"];
  REQUIRE(after != before);
  CHECK(accuracies_of(shell.json(sweep + "seed=0,1,2")) == std::vector(3, after));
  CHECK(Json::parse(shell.read("sweep/.outdated/0/result.json"))["accuracy"] == before);
  CHECK_THAT(shell.run("report sweep").out, !contains(fmt::format("{:.2f}", 100 * before)));
}

TEST_CASE("a sweep measures again once its positions have been edited") {
  const Shell shell;
  const std::string sweep =
      "accuracy -m game=tictactoe agent=random positions=lines hydra.sweep.dir=sweep seed=0,1";
  shell.write("lines", "4\n0\n");
  CHECK(shell.json(sweep)["jobs"][0]["result"]["positions"] == 2);
  shell.write("lines", "4\n0\n1\n");
  CHECK(shell.json(sweep)["jobs"][0]["result"]["positions"] == 3);
}

TEST_CASE("a sweep measures again once a config file has changed") {
  const Shell shell;
  const std::string sweep =
      "arena -m --config-dir own game=tictactoe agent@a=random agent@b=random +size=few "
      "hydra.sweep.dir=sweep seed=0,1";
  shell.write("own/size/few.yaml", "# @package _global_\ngames: 2\n");
  CHECK(shell.json(sweep)["jobs"][1]["result"]["games"] == 2);
  shell.write("own/size/few.yaml", "# @package _global_\ngames: 4\n");
  CHECK(shell.json(sweep)["jobs"][1]["result"]["games"] == 4);
}

TEST_CASE("a sweep shares no tower that began from other weights") {
  const Shell shell;
  shell.json(kOneStep);
  const std::string train =
      "train +experiment=smoke game=tictactoe agent.simulations=2 init=model ";
  shell.json(train + "-m hydra.sweep.dir=sweep agent/backup=gru,mlp");
  shell.json("train resume=model");
  shell.json(train + "-m hydra.sweep.dir=sweep agent/backup=gru,mlp");
  shell.json(train + "agent/backup=mlp hydra.run.dir=alone");
  CHECK(shell.same_bytes("alone/model.safetensors", "sweep/1/model.safetensors"));
}

TEST_CASE("a report keeps runs apart whose inputs differ under one name") {
  const Shell shell;
  shell.json(kOneStep);
  const double before = shell.json(std::string(kMeasure) + "hydra.run.dir=runs/0")["accuracy"];
  shell.json("train resume=model");
  shell.json(std::string(kMeasure) + "seed=1 hydra.run.dir=runs/1");
  const double after =
      shell.json(std::string(kMeasure) + "seed=2 threads=1 hydra.run.dir=runs/2")["accuracy"];
  const std::string table = shell.run("report runs hydra.run.dir=report").out;
  CHECK_THAT(table, contains("contents of model"));
  CHECK_THAT(table, contains(fmt::format("{:.2f} [", 100 * before)));
  CHECK_THAT(table, contains(fmt::format("{:.2f} [", 100 * after)));
  CHECK(std::ranges::count(shell.read("report/accuracy.csv"), '\n') == 1 + 2);
}

TEST_CASE("a resumed run leaves no part of a killed write") {
  const Shell shell;
  shell.json(kOneStep);
  const std::array parts{"model/model.safetensors.77.partial",
                         "model/.hydra/config.yaml.77.partial",
                         "model/snapshots/step-1.json.77.partial"};
  for (const char* part : parts) shell.write(part, "half");
  shell.json("train resume=model trainer.pause_at=2");
  for (const char* part : parts) CHECK_FALSE(std::filesystem::exists(shell / part));
}

}  // namespace
}  // namespace mctsnet
