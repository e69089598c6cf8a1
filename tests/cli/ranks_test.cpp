// The program under mpirun.

#include <fstream>
#include <set>

#include "core/safetensors.h"
#include "tests/cli/program.h"

namespace mctsnet {
namespace {

#ifdef MCTSNET_MPIEXEC

constexpr const char* kTrainRank = "train +experiment=smoke threads=1 ";

void use_ranks(Shell& shell, int ranks) {
  shell.launcher = {MCTSNET_MPIEXEC,
                    "-n",
                    std::to_string(ranks),
                    "--oversubscribe",
                    "--mca",
                    "mpi_yield_when_idle",
                    "1",
                    "--mca",
                    "pml",
                    "ob1",
                    "--mca",
                    "btl",
                    "self,vader"};
  if (geteuid() == 0) shell.launcher.emplace_back("--allow-run-as-root");
}

TEST_CASE("a rank uses its share of the machine, though mpirun binds it to one core") {
  Shell shell;
  const std::string arena = "arena game=tictactoe agent@a=random agent@b=random hydra.run.dir=";
  shell.json(arena + "alone");
  use_ranks(shell, 1);
  shell.launcher.insert(shell.launcher.end(), {"--bind-to", "hwthread"});
  shell.json(arena + "ranked");
  CHECK(Json::parse(shell.read("ranked/run.json"))["threads"] ==
        Json::parse(shell.read("alone/run.json"))["threads"]);
}

std::vector<float> stored_numbers(const std::filesystem::path& file, const std::string& prefix) {
  std::vector<float> numbers;
  for (const auto& [name, array] : read_safetensors(file, {"mctsnet checkpoint", 1}).arrays) {
    if (!name.starts_with(prefix)) continue;
    const std::size_t before = numbers.size();
    numbers.resize(before + (array.bytes.size() / sizeof(float)));
    std::ranges::copy(array.bytes, reinterpret_cast<char*>(&numbers[before]));
  }
  return numbers;
}

/// The processes below mpirun, in the order in which they began.
std::vector<pid_t> ranks_of(pid_t launcher) {
  std::set<pid_t> ranks;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    std::ifstream stat(entry.path() / "stat");
    pid_t process = 0;
    pid_t parent = 0;
    std::string name;
    std::string state;
    if (stat >> process >> name >> state >> parent && parent == launcher) ranks.insert(process);
  }
  return {ranks.begin(), ranks.end()};
}

double cpu_seconds_of(pid_t process) {
  clockid_t clock{};
  timespec spent{};
  REQUIRE((clock_getcpuclockid(process, &clock) == 0 && clock_gettime(clock, &spent) == 0));
  return static_cast<double>(spent.tv_sec) + (1e-9 * static_cast<double>(spent.tv_nsec));
}

TEST_CASE("two ranks train to the bits of one process, with every trainer", "[slow]") {
  const std::string trainer = GENERATE(
      "trainer.dagger.every=8 trainer.dagger.positions=300 trainer.search.frozen=[] "
      "data.played_share=0.5 agent.simulations=4",
      "trainer=selfplay trainer.round.batch=3 agent.simulations=4",
      "trainer=ppo trainer.round.batch=3 trainer.pool.every=1",
      "trainer=world_model game=tictactoe", "game=sokoban agent=policy");
  INFO(trainer);
  Shell shell;
  shell.json(kTrainRank + trainer + " hydra.run.dir=one data.cache=one_cache");
  use_ranks(shell, 2);
  shell.json(kTrainRank + trainer + " hydra.run.dir=two");
  CHECK(shell.same_bytes("one/model.safetensors", "two/model.safetensors"));
  CHECK(Json::parse(shell.read("two/run.json"))["ranks"] == 2);
  const std::vector<Json> alone = shell.lines("one/metrics.jsonl");
  const std::vector<Json> shared = shell.lines("two/metrics.jsonl");
  REQUIRE(shared.size() == alone.size());
  for (const char* key : {"loss", "gradient_norm", "validation"})
    CHECK(shared.back().at(key) == alone.back().at(key));
  for (const auto& entry : std::filesystem::directory_iterator(shell.path() / "one_cache")) {
    const std::string name = entry.path().filename();
    if (!name.ends_with(".lock")) CHECK(shell.same_bytes("one_cache/" + name, "cache/" + name));
  }
}

TEST_CASE("the gradient over ranks is one process's, however the shards fall") {
  const auto [ranks, shards] = GENERATE(std::pair(2, 4), std::pair(3, 4), std::pair(3, 2));
  Shell shell;
  // After one step, the optimiser's mean is a tenth of the gradient.
  const std::string line =
      kTrainRank + fmt::format(
                       "agent.simulations=4 trainer.steps=1 trainer.tower_share=0 "
                       "trainer.search.frozen=[] trainer.shards={}",
                       shards);
  shell.json(line + " hydra.run.dir=one");
  use_ranks(shell, ranks);
  shell.json(line + " hydra.run.dir=many");
  const std::vector<float> expected =
      stored_numbers(shell.path() / "one/checkpoint.safetensors", "optimizer.");
  const std::vector<float> found =
      stored_numbers(shell.path() / "many/checkpoint.safetensors", "optimizer.");
  REQUIRE(found.size() == expected.size());
  float error = 0;
  for (std::size_t index = 0; index < found.size(); ++index)
    error = std::max(error, std::abs(found[index] - expected[index]));
  CHECK(error < 1e-5 * std::ranges::max(expected));
}

TEST_CASE("ranks whose weights drift apart are stopped before they write") {
  Shell shell;
  use_ranks(shell, 1);
  const std::string line = std::string(kTrainRank) + "hydra.run.dir=run ";
  const Ending ending =
      shell.run(line + ": -n 1 " MCTSNET_PROGRAM " " + line + "trainer.tower.weight_decay=1");
  CHECK(ending.status == 1);
  CHECK_THAT(ending.err, contains("the ranks' weights differ"));
  CHECK(shell.read("run/checkpoint.safetensors").empty());
}

TEST_CASE("a rank that is killed or interrupted ends the job, which then resumes to the same bits",
          "[slow]") {
  const std::string line =
      std::string(kTrainRank) +
      "trainer=selfplay trainer.steps=120 trainer.tower_share=0.9 "
      "trainer.round.batch=4 game=tictactoe agent.simulations=3 data.validation=8 ";
  Shell shell;
  shell.json(line + "hydra.run.dir=whole");
  use_ranks(shell, 2);
  for (const auto& [signal, victim] :
       {std::pair{SIGKILL, 0}, {SIGKILL, 1}, {SIGTERM, 0}, {SIGTERM, 1}}) {
    std::filesystem::remove_all(shell / "broken");
    const pid_t job = shell.start(line + "hydra.run.dir=broken");
    Shell::wait_until([&] { return !shell.read("broken/checkpoint.safetensors").empty(); });
    kill(ranks_of(job).at(victim), signal);
    const Ending ending = shell.finish(job);
    CAPTURE(signal, victim, ending.err);
    CHECK(ending.status == (signal == SIGTERM ? 130 : 128 + SIGKILL));
    if (signal == SIGTERM) CHECK_THAT(ending.err, contains("go on with resume="));
    CHECK(shell.read("broken/result.json").empty());

    CHECK(shell.json("train resume=broken")["step"] == 120);
    CHECK(shell.same_bytes("whole/model.safetensors", "broken/model.safetensors"));
  }
}

TEST_CASE("ranks change no game, no tuned constant and no accuracy") {
  Shell shell;
  const auto run_all = [&](const std::string& folder) {
    shell.json(
        "arena game=pig agent@a=uct agent@b=random a.simulations=20 games=20 batch=3 "
        "hydra.run.dir=arena_" +
        folder);
    Json rows = shell.json(
        "compare +experiment=smoke agent.simulations=6 comparison.batch=5 hydra.run.dir=" +
        folder)["rows"];
    for (Json& row : rows) row["cost_per_move"].erase("seconds");
    return rows;
  };
  const Json alone = run_all("one");
  use_ranks(shell, 2);
  CHECK(run_all("two") == alone);
  CHECK(shell.same_bytes("arena_one/games.jsonl", "arena_two/games.jsonl"));
}

TEST_CASE("an interrupted rank does not wait for the others' whole share, and games are kept") {
  Shell shell;
  use_ranks(shell, 2);
  // Far more than would ever finish.
  const pid_t job = shell.start(
      "arena game=tictactoe agent@a=uct agent@b=random a.simulations=30000 games=200000 batch=1 "
      "hydra.run.dir=run");
  Shell::wait_until([&] { return !shell.read("run/log.txt").empty(); });
  const pid_t victim = ranks_of(job).at(1);
  const double enough_for_games = cpu_seconds_of(victim) + 1.5;
  Shell::wait_until([&] { return cpu_seconds_of(victim) > enough_for_games; });
  kill(victim, SIGTERM);
  CHECK(shell.finish(job).status == 130);
  CHECK(shell.lines("run/games.jsonl").size() > 1);
}

TEST_CASE("under mpirun an error is told once, with its own status") {
  Shell shell;
  shell.write("used/file", "text");
  use_ranks(shell, 2);
  for (const auto& [line, cause] : std::vector<std::pair<std::string, std::string>>{
           {"train trainer.stpes=1", "stpes"},
           {"train +experiment=smoke hydra.run.dir=used", "already holds files"},
           {"train +experiment=smoke : -n 1 " MCTSNET_PROGRAM " train positions=absent",
            "rank 2: absent"},
           {"train -m seed=0,1", "a sweep cannot run under mpirun"},
           {"perft", "leave out mpirun"}}) {
    const Ending ending = shell.run(line);
    INFO(line << "\n" << ending.err);
    CHECK(ending.status == 2);
    CHECK_THAT(ending.err, contains(cause));
    CHECK(ending.err.find("error: ") == ending.err.rfind("error: "));
  }
}

#else

TEST_CASE("a build without MPI refuses to be one of several ranks") {
  Shell shell;
  shell.launcher = {"/usr/bin/env", "OMPI_COMM_WORLD_SIZE=2"};
  shell.check_refused("train +experiment=smoke", "this build has no MPI");
}

#endif

}  // namespace
}  // namespace mctsnet
