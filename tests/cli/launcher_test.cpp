// What needs no cluster and no GPU; tests/python/test_slurm.py meets a real Slurm.

#include "tests/cli/program.h"

namespace mctsnet {
namespace {

TEST_CASE("a device or a precision that is not there is refused, before a sweep starts too") {
  Shell shell;
  shell.launcher = {"/usr/bin/env", "CUDA_VISIBLE_DEVICES="};
  for (const char* name : {"gpu", "cuda:", "cuda:-1", "cuda:1x", "cuda:999", "cpu:0"}) {
    shell.check_refused(fmt::format("train device={}", name), "expected auto, cpu, cuda or cuda:N");
  }
  shell.check_refused("train device=cuda", "device: cuda needs");
  shell.check_refused("arena device=cuda:1", "device: cuda:1 needs");
  shell.check_refused("train -m +experiment=smoke device=cpu,cuda", "job 1");
  shell.check_refused("train precision=tf32", "precision: tf32 needs");
  shell.check_refused("train precision=float16", "bfloat16");
  CHECK(!std::filesystem::exists(shell.path() / "multirun"));
}

TEST_CASE("jobs of another precision share no tower and no folder") {
  const Shell shell;
  const std::string sweep =
      "train -m +experiment=smoke game=tictactoe agent.simulations=2 device=cpu "
      "hydra.sweep.dir=sweep precision=";
  shell.json(sweep + "float32,bfloat16");
  CHECK(!shell.same_bytes("sweep/0/tower.safetensors", "sweep/1/tower.safetensors"));
  shell.check_refused(sweep + "bfloat16,float32", "another precision");
}

TEST_CASE("a job for a cluster is not held to the memory of the machine that submits it") {
  Shell shell;
  shell.launcher = {"/usr/bin/env", "PATH="};
  const std::string sweep = "train -m +experiment=smoke hydra/launcher=slurm device=cuda ";
  CHECK_THAT(shell.run(sweep + "trainer.search.batch=65536 agent.simulations=10000").err,
             contains("cannot start 'sbatch'"));
  shell.check_refused(sweep + "gigabytes=500", "a GPU's memory");
}

TEST_CASE("a launcher's keys are checked") {
  const Shell shell;
  const std::string sweep = "perft -m depth=1,2 hydra/launcher=";
  shell.check_refused(sweep + "slurn", "slurm");
  shell.check_refused(sweep + "slurm hydra.launcher.partiton=gpu", "partition");
  shell.check_refused(sweep + "slurm +hydra.launcher.nodes=2", "unknown key");
  shell.check_refused(sweep + "slurm hydra.launcher.timeout_min=0", "timeout_min");
  shell.check_refused(sweep + "slurm,basic", "cannot be swept");
  shell.check_refused("perft hydra/launcher=slurm", "add -m");
  CHECK(shell.json(sweep + "basic")["jobs"][1]["overrides"] == Json::array({"depth=2"}));
}

TEST_CASE(
    "sbatch gets each setting as one word, and a ticket runs its job without the config files") {
  Shell shell;
  shell.write("bin/sbatch", "#!/bin/sh\nprintf '%s\\n' \"$@\" >words\necho '17;cluster'\n");
  std::filesystem::permissions(shell.path() / "bin/sbatch", std::filesystem::perms::owner_all);
  shell.write("own/experiment/deep.yaml", "# @package _global_\ndepth: 3\n");
  shell.launcher = {"/usr/bin/env", "PATH=" + (shell.path() / "bin").string()};
  const Json submitted = shell.json(
      "perft -m --config-dir own +experiment=deep game=tictactoe,connect4 hydra/launcher=slurm "
      "hydra.sweep.dir=sweep "
      "hydra.launcher.gpus_per_node=1 hydra.launcher.array_parallelism=5 "
      "hydra.launcher.timeout_min=90",
      {"hydra.launcher.partition='a b;$(c)'"});
  CHECK(submitted["slurm_array"] == "17");
  CHECK(submitted["jobs"][1]["result"].is_null());
  for (const char* word : {"--array=0-1%5", "--partition=a b;$(c)", "--gres=gpu:1", "--time=90",
                           "--cpus-per-task=2"}) {
    CHECK_THAT(shell.read("words"), contains(fmt::format("\n{}\n", word)));
  }

  std::filesystem::remove_all(shell.path() / "own");
  CHECK(shell.run("--ticket sweep/slurm/1.json").status == 0);
  CHECK(Json::parse(shell.read("sweep/1/result.json"))["counts"] == Json::array({1, 7, 49, 343}));
  shell.write("sweep/slurm/0.json", "{}");
  shell.check_refused("--ticket sweep/slurm/0.json", "format_version");
}

}  // namespace
}  // namespace mctsnet
