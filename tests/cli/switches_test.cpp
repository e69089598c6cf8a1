// A weight of 0 switches its term off, and a run that has gone wrong does not end well.

#include "core/model_file.h"
#include "tests/cli/program.h"

namespace mctsnet {
namespace {

/// The bytes of the last weights whose names hold `part`.
std::string weights_of(const Shell& shell, const std::string& run, const std::string& part) {
  std::string bytes;
  for (const auto& [name, array] : read_model_file(shell / run / "checkpoint.safetensors").arrays) {
    if (name.starts_with(part)) bytes += array.bytes;
  }
  REQUIRE(!bytes.empty());
  return bytes;
}

TEST_CASE("a part whose only loss has weight 0 stays as it began") {
  const Shell shell;
  const auto [keys, weight, part] = GENERATE(table<std::string, std::string, std::string>(
      {{"agent.simulations=3 trainer.tower_share=0 trainer.search.frozen=[]",
        "trainer.estimator.weight", "simulation_policy."},
       {"agent=policy", "trainer.loss.value_weight", "tower.value"},
       {"trainer=ppo", "trainer.value_weight", "tower.value"}}));
  const std::string train = "train +experiment=smoke game=tictactoe " + keys + " hydra.run.dir=";
  shell.json(train + "short trainer.pause_at=1 " + weight + "=0");
  shell.json(train + "off " + weight + "=0");
  shell.json(train + "on");
  CHECK((weights_of(shell, "off", part) == weights_of(shell, "short", part)));
  CHECK((weights_of(shell, "off", part) != weights_of(shell, "on", part)));
}

TEST_CASE("a weight of 0 that would leave nothing to learn or to compare is refused") {
  const Shell shell;
  shell.check_refused("train +experiment=value_net trainer.loss.value_weight=0",
                      "nothing to learn");
  shell.check_refused("compare trainer.search.frozen=[] trainer.search.tower_loss_weight=0",
                      "baselines' heads");
}

TEST_CASE("a run whose loss has exploded fails") {
  const Shell shell;
  const Ending ending = shell.run(
      "train +experiment=smoke game=tictactoe trainer=ppo trainer.tower.learning_rate=1e3 "
      "hydra.run.dir=run");
  CHECK(ending.status == 1);
  CHECK_THAT(ending.err, contains("exploded"));
  CHECK_FALSE(std::filesystem::exists(shell / "run/result.json"));
}

TEST_CASE("an experiment takes another network than it was written for") {
  const Shell shell;
  const std::string train = "train +experiment=smoke game=tictactoe agent=policy network=mlp ";
  CHECK(shell.json(train)["step"] == 20);
  shell.check_refused(train + "network.channels=4", "network.channels");
}

TEST_CASE("running out of memory gives one line") {
  Shell shell;
  shell.launcher = {"/bin/sh", "-c", R"(ulimit -v 1800000 && exec "$0" "$@")"};
  const std::string train =
      "train +experiment=smoke game=tictactoe agent=policy threads=1 network=mlp "
      "network.hidden=[4096,4096,4096,4096,4096,4096] trainer.tower.optimizer=adam ";
  shell.check_refused(train, "there are 1.84 GB");
  const Ending ending = shell.run(train + "gigabytes=100");
  CHECK(ending.status == 1);
  CHECK(ending.err.ends_with(" error: out of memory\n"));
}

}  // namespace
}  // namespace mctsnet
