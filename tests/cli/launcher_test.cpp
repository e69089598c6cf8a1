// What needs no cluster and no GPU; tests/python/test_slurm.py meets a real Slurm.

#include "tests/cli/program.h"

namespace mctsnet {
namespace {

constexpr const char* kNotingSbatch = "printf '%s\\n' \"$@\" >>words; echo '17;cluster'";

/// Makes `script` the program `name`, on a PATH that has only such programs.
void plant(Shell& shell, const std::string& name, const std::string& script) {
  std::filesystem::permissions(shell.write("bin/" + name, "#!/bin/sh\n" + script + '\n'),
                               std::filesystem::perms::owner_all);
  shell.launcher = {"/usr/bin/env", "PATH=" + (shell.path() / "bin").string()};
}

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
  const std::string sweep = "train -m +experiment=smoke hydra/launcher=slurm ";
  CHECK_THAT(shell.run(sweep + "trainer.search.batch=65536 agent.simulations=10000").err,
             contains("cannot start 'sbatch'"));
  shell.check_refused(sweep + "device=cuda gigabytes=500", "a GPU's memory");
}

TEST_CASE("a launcher's keys are checked") {
  const Shell shell;
  const std::string sweep = "perft -m depth=1,2 hydra/launcher=";
  shell.check_refused(sweep + "slurn", "slurm");
  shell.check_refused(sweep + "slurm hydra.launcher.partiton=gpu", "partition");
  shell.check_refused(sweep + "slurm +hydra.launcher.nodes=2", "unknown key");
  shell.check_refused(sweep + "slurm hydra.launcher.nodes=2", "unsupported");
  shell.check_refused(sweep + "slurm hydra.launcher.timeout_min=0", "timeout_min");
  shell.check_refused(sweep + "slurm,basic", "cannot be swept");
  shell.check_refused("perft hydra/launcher=slurm", "add -m");
  CHECK(shell.json(sweep + "basic")["jobs"][1]["overrides"] == Json::array({"depth=2"}));
}

TEST_CASE(
    "sbatch gets each setting as one word, and a ticket runs its job without the config files") {
  Shell shell;
  plant(shell, "sbatch", kNotingSbatch);
  shell.write("own/experiment/deep.yaml", "# @package _global_\ndepth: 3\n");
  const Json submitted = shell.json(
      "perft -m --config-dir own +experiment=deep game=tictactoe,connect4 hydra/launcher=slurm "
      "hydra.sweep.dir=sweep "
      "hydra.launcher.mem_gb=3 hydra.launcher.array_parallelism=5 "
      "hydra.launcher.timeout_min=90",
      {"hydra.launcher.partition='a b;$(c)'"});
  CHECK(submitted["slurm_array"] == "17");
  CHECK(submitted["jobs"][1]["result"].is_null());
  for (const char* word :
       {"--array=0-1%5", "--partition=a b;$(c)", "--mem=3G", "--time=90", "--cpus-per-task=2"}) {
    CHECK_THAT(shell.read("words"), contains(fmt::format("\n{}\n", word)));
  }

  std::filesystem::remove_all(shell.path() / "own");
  CHECK(shell.run("--ticket sweep/slurm/1.json").status == 0);
  CHECK(Json::parse(shell.read("sweep/1/result.json"))["counts"] == Json::array({1, 7, 49, 343}));
  shell.write("sweep/slurm/0.json", "{}");
  shell.check_refused("--ticket sweep/slurm/0.json", "format_version");
}

TEST_CASE("a sweep is submitted again only if squeue, unfiltered, says that it has ended") {
  Shell shell;
  const std::string sweep = "perft -m depth=1,2 hydra/launcher=slurm hydra.sweep.dir=sweep";
  plant(shell, "sbatch", kNotingSbatch);
  shell.json(sweep);
  plant(shell, "squeue", "exit 1");
  CHECK_THAT(shell.run(sweep).err, contains("squeue exited with status 1"));
  plant(shell, "squeue", "[ -n \"$SQUEUE_PARTITION\" ] || echo 17");
  shell.launcher.emplace_back("SQUEUE_PARTITION=other");
  CHECK_THAT(shell.run(sweep).err, contains("scancel 17"));
  plant(shell, "squeue", "echo 170");
  CHECK(shell.run(sweep).status == 0);
}

TEST_CASE("a build without CUDA queues no job for a GPU") {
  Shell shell;
  plant(shell, "sbatch", kNotingSbatch);
  const std::string sweep = "perft -m depth=1,2 hydra/launcher=slurm ";
  CHECK_THAT(shell.run(sweep + "hydra.launcher.gpus_per_node=1 device=cpu").err, contains("idle"));
  if (shell.run("perft device=cuda").err.find("this build lacks") == std::string::npos) return;
  shell.check_refused(sweep + "device=cuda", "this build lacks");
  shell.check_refused(sweep + "hydra.launcher.gpus_per_node=1", "idle");
}

TEST_CASE("tasks of srun that MPI does not join are refused") {
  Shell shell;
  shell.launcher = {"/usr/bin/env", "SLURM_STEP_NUM_TASKS=2"};
  shell.check_refused("train +experiment=smoke", "srun has started 2 tasks");
  shell.launcher.emplace_back("SLURM_PTY_PORT=1");
  CHECK(shell.run("perft depth=1").status == 0);
}

TEST_CASE("Hydra's mode and a job's folder name are followed, and its other keys are unsupported") {
  const Shell shell;
  shell.json(
      "perft hydra.mode=MULTIRUN hydra.job.chdir=false depth=1,2 seed=3 hydra.sweep.dir=sweep "
      "hydra.job.config.override_dirname.exclude_keys=[seed] "
      "hydra.sweep.subdir=${hydra.job.override_dirname}");
  CHECK(std::filesystem::exists(shell.path() / "sweep/depth=2/result.json"));
  shell.write("own/experiment/many.yaml", "# @package _global_\nhydra: {mode: MULTIRUN}\n");
  CHECK(shell.json("perft --config-dir own +experiment=many depth=1,2")["jobs"].size() == 2);
  for (const char* key : {"hydra/job_logging=disabled", "hydra.verbose=true", "+hydra.verbose=true",
                          "hydra.job.env_set.A=1", "++hydra.job={id:1}"})
    shell.check_refused(fmt::format("perft {}", key), "is unsupported");
  shell.check_refused("perft hydra.job.chdir=true", "only hydra.job.chdir=false");
  shell.check_refused("perft hydra.mode=many", "RUN or MULTIRUN");
  shell.check_refused("perft hydra.launcher.partition=a", "needs hydra/launcher=slurm");
}

}  // namespace
}  // namespace mctsnet
