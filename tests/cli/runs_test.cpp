// Runs that cannot be lost: stopping, killing, resuming and sweeping.

#include "tests/cli/program.h"

namespace mctsnet {
namespace {

namespace fs = std::filesystem;

constexpr const char* kTrain =
    "train +experiment=smoke game=tictactoe agent.simulations=3 data.validation=8 "
    "trainer.steps=60 ";

/// Without what depends on the clock.
std::vector<Json> metrics_of(const Shell& shell, const std::string& run) {
  std::vector<Json> lines = shell.lines(run + "/metrics.jsonl");
  for (Json& line : lines) {
    line.erase("time");
    line.erase("examples_per_second");
  }
  return lines;
}

void check_same_run(const Shell& shell, const std::string& first, const std::string& second) {
  CHECK(shell.same_bytes(first + "/model.safetensors", second + "/model.safetensors"));
  CHECK(shell.same_bytes(first + "/tower.safetensors", second + "/tower.safetensors"));
  CHECK((metrics_of(shell, first) == metrics_of(shell, second)));
}

void wait_for_step(const Shell& shell, const std::string& run, std::size_t step) {
  Shell::wait_until([&] {
    return std::ranges::count(shell.read(run + "/metrics.jsonl"), '\n') >= std::ptrdiff_t(step);
  });
}

TEST_CASE("a run folder says what was run and how it is learning") {
  const Shell shell;
  shell.json(std::string(kTrain) + "seed=3 agent.simulations=6 hydra.run.dir=run");
  const Json record = Json::parse(shell.read("run/run.json"));
  CHECK(record["seed"] == 3);
  CHECK(record["libraries"].contains("libtorch"));
  CHECK(record["hardware"]["cores"] >= 1);
  CHECK_THAT(shell.read("run/.hydra/overrides.yaml"), contains("seed=3"));
  CHECK_THAT(shell.read("run/.hydra/config.yaml"), !contains("${"));
  CHECK_THAT(shell.read("run/log.txt"), contains("validation loss"));

  const std::vector<Json> metrics = shell.lines("run/metrics.jsonl");
  REQUIRE(metrics.size() == 60);
  const Json& last = metrics.back();
  CHECK(last["validation"]["accuracy_by_simulations"].size() == 7);
  CHECK(last["gradient_norm"]["backup"] > 0);
  CHECK_FALSE(last["gradient_norm"].contains("tower"));
  for (const char* key : {"policy_entropy", "tree_depth", "return_spread", "examples_per_second"}) {
    CHECK(last[key] > 0);
  }
}

TEST_CASE("the seed fixes every bit and the thread count none") {
  const Shell shell;
  shell.json(std::string(kTrain) + "threads=1 hydra.run.dir=one");
  shell.json(std::string(kTrain) + "threads=2 hydra.run.dir=two");
  shell.json(std::string(kTrain) + "seed=1 hydra.run.dir=other");
  check_same_run(shell, "one", "two");
  CHECK_FALSE(shell.same_bytes("one/model.safetensors", "other/model.safetensors"));
}

TEST_CASE("a run that is stopped in any way goes on to the same bits", "[slow]") {
  const Shell shell;
  shell.json(std::string(kTrain) + "hydra.run.dir=unbroken");
  const std::string broken = std::string(kTrain) + "hydra.run.dir=broken ";

  SECTION("paused in each stage and between them") {
    CHECK(shell.json(broken + "trainer.pause_at=7")["step"] == 7);
    CHECK_FALSE(fs::exists(shell / "broken/result.json"));
    CHECK(shell.json("train resume=broken trainer.pause_at=30")["step"] == 30);
    CHECK(shell.json("train resume=broken trainer.pause_at=43")["step"] == 43);
    shell.json("train resume=broken");
  }
  SECTION("asked to stop") {
    const int signal = GENERATE(SIGINT, SIGTERM);
    const pid_t child = shell.start(broken);
    wait_for_step(shell, "broken", 2);
    kill(child, signal);
    CHECK(shell.finish(child).status == 130);
    CHECK(fs::exists(shell / "broken/checkpoint.safetensors"));
    shell.json(broken + "resume=broken");
  }
  SECTION("killed again and again") {
    pid_t child = shell.start(broken);
    for (const std::size_t step : {1, 10, 18, 30, 32, 45}) {
      wait_for_step(shell, "broken", step);
      kill(child, SIGKILL);
      shell.finish(child);
      child = shell.start("train resume=broken");
    }
    CHECK(shell.finish(child).status == 0);
  }
  check_same_run(shell, "unbroken", "broken");
}

TEST_CASE("a finished run can be made longer but not into another") {
  const Shell shell;
  shell.json(std::string(kTrain) + "trainer.steps=10 hydra.run.dir=run");
  CHECK(shell.json(
            "train resume=run agent=mctsnet agent/backup=tree_gru ++trainer.steps=14")["step"] ==
        14);
  CHECK(shell.lines("run/metrics.jsonl").size() == 14);
  const std::string config = shell.read("run/.hydra/config.yaml");
  for (const char* change :
       {"network.channels=4", "trainer.steps=5", "agent/backup=mlp", "data.seed=9",
        "trainer.loss.value_weight=3", "hydra.run.dir=elsewhere"}) {
    INFO(change);
    CHECK(shell.run(std::string("train resume=run ") + change).status == 2);
    CHECK(shell.read("run/.hydra/config.yaml") == config);
    CHECK(fs::exists(shell / "run/result.json"));
  }

  shell.write("run/checkpoint.safetensors",
              shell.read("run/checkpoint.safetensors").substr(0, 9000));
  CHECK_THAT(shell.run("train resume=run").err, contains("cut short"));
  fs::remove(shell / "run/checkpoint.safetensors");
  CHECK_THAT(shell.run("train resume=run").err, contains("no checkpoint.safetensors"));
  CHECK(fs::exists(shell / "run/result.json"));
}

TEST_CASE("a run that is killed before its first checkpoint begins again") {
  const Shell shell;
  shell.json(std::string(kTrain) + "trainer.steps=4 hydra.run.dir=first");
  const std::string train = std::string(kTrain) +
                            "init=first trainer.tower_share=0 "
                            "trainer.steps=100000 trainer.checkpoint_every=100000 ";
  shell.json(train + "trainer.pause_at=3 hydra.run.dir=unbroken");
  const pid_t child = shell.start(train + "hydra.run.dir=killed");
  wait_for_step(shell, "killed", 1);
  kill(child, SIGKILL);
  shell.finish(child);
  REQUIRE_FALSE(fs::exists(shell / "killed/checkpoint.safetensors"));
  shell.json("train resume=killed trainer.pause_at=3");
  CHECK(shell.same_bytes("killed/model.safetensors", "unbroken/model.safetensors"));
}

TEST_CASE("a resumed run warns that other solver limits may change its data") {
  const Shell shell;
  shell.json(std::string(kTrain) + "trainer.pause_at=1 hydra.run.dir=run");
  CHECK_THAT(shell.run("train resume=run trainer.pause_at=2").err, !contains("other limits"));
  CHECK_THAT(shell.run("train resume=run trainer.pause_at=3 solver.seconds=9").err,
             contains("other limits"));
}

TEST_CASE("a resumed run needs its teacher unchanged") {
  const Shell shell;
  const std::string train = "train +experiment=smoke game=tictactoe agent=policy ";
  shell.json(train + "hydra.run.dir=teacher");
  shell.json(train + "data.teacher_checkpoint=teacher trainer.pause_at=1 hydra.run.dir=run");
  shell.json("train resume=teacher trainer.steps=40");
  CHECK_THAT(shell.run("train resume=run").err, contains("not with that teacher"));
}

TEST_CASE("a resumed run needs its positions unchanged but not its init") {
  const Shell shell;
  shell.json(std::string(kTrain) + "trainer.pause_at=3 hydra.run.dir=first");
  CHECK_THAT(shell.run("analyze game=tictactoe agent.checkpoint=first").err,
             contains("no learned search"));
  const std::string positions = "0\n1\n4\n01\n02\n04\n05\n08\n";
  shell.write("positions", positions);
  shell.json(std::string(kTrain) +
             "init=first positions=positions trainer.pause_at=3 hydra.run.dir=run");
  fs::remove_all(shell / "first");
  shell.write("positions", positions + "40\n");
  CHECK_THAT(shell.run("train resume=run").err, contains("positions: not those"));
  shell.write("positions", positions);
  CHECK(shell.json("train resume=run trainer.pause_at=5")["step"] == 5);
}

TEST_CASE("a full disk or a diverged loss stops with a message and leaves the last checkpoint") {
  Shell shell;
  shell.json(std::string(kTrain) + "trainer.pause_at=5 hydra.run.dir=run");
  const std::string checkpoint = shell.read("run/checkpoint.safetensors");
  std::string go_on = "train resume=run ";
  std::string cause = "cannot write";
  SECTION("disk") { shell.file_size_limit = checkpoint.size() / 2; }
  SECTION("loss") {
    go_on += "trainer.tower.learning_rate=1e6";
    cause = "not finite";
  }
  const Ending ending = shell.run(go_on);
  CHECK(ending.status == 1);
  CHECK_THAT(ending.err, contains(cause));
  CHECK((shell.read("run/checkpoint.safetensors") == checkpoint));
}

TEST_CASE("runs started together get different folders") {
  const Shell shell;
  std::vector<pid_t> children(4);
  for (pid_t& child : children) child = shell.start("arena agent@a=random agent@b=random games=2");
  for (const pid_t child : children) CHECK(shell.finish(child).status == 0);
  int results = 0;
  for (const auto& entry : fs::recursive_directory_iterator(shell / "outputs")) {
    results += entry.path().filename() == "result.json" ? 1 : 0;
  }
  CHECK(results == 4);
}

TEST_CASE("a sweep shares towers and equals single runs and redoes only what is unfinished",
          "[slow]") {
  const Shell shell;
  const std::string sweep =
      std::string(kTrain) + "-m seed=range(2) agent/backup=gru,mlp hydra.sweep.dir=sweep ";
  const Json jobs = shell.json(sweep)["jobs"];
  REQUIRE(jobs.size() == 4);
  CHECK(jobs[1]["overrides"].back() == "agent/backup=mlp");
  CHECK(jobs[3]["result"]["step"] == 60);
  int reused = 0;
  for (int job = 0; job < 4; ++job) {
    reused += shell.read(fmt::format("sweep/{}/log.txt", job)).find("another job has trained") !=
              std::string::npos;
  }
  CHECK(reused == 2);
  shell.json(std::string(kTrain) + "seed=1 agent/backup=gru hydra.run.dir=gru");
  shell.json(std::string(kTrain) + "seed=1 agent/backup=mlp hydra.run.dir=mlp");
  check_same_run(shell, "gru", "sweep/2");
  check_same_run(shell, "mlp", "sweep/3");

  const std::string log = shell.read("sweep/0/log.txt");
  fs::remove_all(shell / "sweep/3");
  const Ending again = shell.run(sweep);
  CHECK_THAT(again.err, contains("1 of 4 jobs to do"));
  CHECK_THAT(again.out, contains("mlp"));
  CHECK(shell.read("sweep/0/log.txt") == log);
  check_same_run(shell, "mlp", "sweep/3");
  CHECK_THAT(shell.run(sweep + "network.blocks=2").err, contains("holds another sweep"));

  // As a release without that key would have left it.
  std::string config = shell.read("sweep/0/.hydra/config.yaml");
  const std::string line = "precision: float32\n";
  shell.write("sweep/0/.hydra/config.yaml", config.erase(config.find(line), line.size()));
  Json record = Json::parse(shell.read("sweep/0/run.json"));
  record.erase("result_version");
  record.erase("inputs");
  shell.write("sweep/0/run.json", record.dump());
  CHECK_THAT(shell.run(sweep).err, contains("0 of 4 jobs to do"));
  CHECK_THAT(shell.run(sweep + "precision=bfloat16").err, contains("has another precision"));

  CHECK(shell.json("report sweep hydra.run.dir=report")["files"].size() >= 5);
}

TEST_CASE("a failed job leaves the others running") {
  const Shell shell;
  const Ending ending =
      shell.run(std::string(kTrain) + "-m --json trainer.tower.weight_decay=100 " +
                "trainer.tower.learning_rate=1e6,1e-4");
  CHECK(ending.status == 1);
  const Json jobs = Json::parse(ending.out)["jobs"];
  CHECK(jobs[0]["result"].is_null());
  CHECK(jobs[0].contains("error"));
  CHECK(jobs[1]["result"]["step"] == 60);
}

TEST_CASE("a sweep that is killed or stopped goes on where it was", "[slow]") {
  const Shell shell;
  const std::string sweep = std::string(kTrain) + "-m threads=2 seed=0,1,2 hydra.sweep.dir=sweep";
  const int signal = GENERATE(SIGKILL, SIGTERM);
  const pid_t child = shell.start(sweep);
  wait_for_step(shell, "sweep/1", 12);
  kill(child, signal);
  CHECK(shell.finish(child).status == (signal == SIGKILL ? -SIGKILL : 130));
  shell.json(sweep);
  shell.json(std::string(kTrain) + "seed=1 hydra.run.dir=single");
  check_same_run(shell, "single", "sweep/1");
}

TEST_CASE("a run leaves no untrained part to be taken for a trained one") {
  const Shell shell;
  const std::string train = "train +experiment=smoke game=tictactoe agent.simulations=2 ";
  shell.json(train + "trainer.tower_share=0 trainer.search.frozen=[] hydra.run.dir=no_tower");
  CHECK_FALSE(std::filesystem::exists(shell / "no_tower/tower.safetensors"));

  shell.json(train + "trainer.tower_share=1 hydra.run.dir=no_search");
  CHECK(shell.same_bytes("no_search/model.safetensors", "no_search/tower.safetensors"));

  shell.json(train + "trainer.pause_at=8 hydra.run.dir=cut");
  shell.json("train resume=cut trainer.steps=8");
  CHECK(shell.run("analyze game=tictactoe agent.checkpoint=cut").err.find("no learned search") !=
        std::string::npos);
}

TEST_CASE("a search of no simulations trains on one example a shard") {
  CHECK(Shell().json("train +experiment=smoke game=tictactoe agent.simulations=0 "
                     "trainer.search.batch=2")["step"] == 20);
}

}  // namespace
}  // namespace mctsnet
