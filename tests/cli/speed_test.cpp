// What `bench` reports, and the keys that trade time and memory. Nothing here is timed.

#include "tests/cli/program.h"

namespace mctsnet {
namespace {

TEST_CASE("bench gives every figure of the contract", "[slow]") {
  const Json results = Shell().json(
      "bench repeats=1 batch=4 agent.simulations=2 network.channels=4 "
      "uct.simulations=5 solver_positions=5")["results"];
  for (const char* name :
       {"search_stage_examples_per_second", "launches_a_simulation", "train_vs_reference",
        "train_fraction_of_gemm", "move_eigen_vs_torch", "mctsnet_cost_vs_puct",
        "two_threads_vs_one", "uct_connect4", "uct_othello", "uct_hex", "uct_go"}) {
    INFO(name);
    CHECK(results.at(name).get<double>() > 0);
  }
  // One for the roots, and one for each simulation.
  CHECK(results["waits_a_simulation"] == 1.5);
}

TEST_CASE("a book goes on from its file, and leaves other files alone") {
  const Shell shell;
  const std::string book = "book game.width=5 game.height=4 ply=3 ";
  const Json first = shell.json(book);
  const std::string whole = shell.read("book.txt");
  std::string begun = whole;
  std::fill_n(begun.end() - 11, 10, '?');
  shell.write("book.txt", begun);
  CHECK(shell.json(book) == first);
  CHECK(shell.read("book.txt") == whole);
  shell.check_refused("book game.width=5 game.height=4 ply=2", "not a book of ply 2");
}

TEST_CASE("a test set comes back whole from its label file, and is reported by phase") {
  const Shell shell;
  shell.json("data data=games split=test data.test=20 output=made/labels.txt");
  const Json result = shell.json(
      "accuracy agent=random data=games data.test=20 data.labels=made/labels.txt "
      "hydra.run.dir=run");
  const std::string labels = shell.read("made/labels.txt");
  for (const Json& line : shell.lines("run/positions.jsonl"))
    CHECK_THAT(labels, contains(line["position"].get<std::string>() + ' '));
  int positions = 0;
  for (const Json& phase : result["phases"]) positions += phase["positions"].get<int>();
  CHECK(positions == 20);
  CHECK(result["phases"][0]["last_ply"] < 16);
}

TEST_CASE("bench says before it measures what it cannot do") {
  const Shell shell;
  shell.check_refused("bench game=go", "leave out solver");
  shell.check_refused("bench agent/simulation_policy=modulated", "leave out moves");
  shell.check_refused("bench agent.checkpoint=run", "its own weights");
}

TEST_CASE("a step that cannot fit is refused with an estimate, and the advice works") {
  const Shell shell;
  const std::string train =
      "train +experiment=smoke trainer.search.frozen=[] network.channels=32 "
      "trainer.search.batch=1024 trainer.pause_at=0 threads=1 "
      "gigabytes=0.7";
  const Ending refused = shell.run(train);
  CHECK(refused.status == 2);
  CHECK_THAT(refused.err, contains("trainer.search.batch: a step needs about"));
  const std::size_t advice = refused.err.find("trainer.shards=");
  REQUIRE(advice != std::string::npos);
  CHECK(shell.run(train, {refused.err.substr(advice, refused.err.find(' ', advice) - advice)})
            .status == 0);
}

TEST_CASE("the estimate of a long search's memory covers its peak", "[slow]") {
  const Shell shell;
  const std::string train =
      "train data.train=200 data.validation=2 data.opening_share=0 trainer.steps=1 "
      "trainer.tower_share=0 trainer.search.frozen=[] trainer.search.batch=4 trainer.shards=1 "
      "agent.simulations=2500 ";
  int status = 0;
  rusage usage{};
  wait4(shell.start(train), &status, 0, &usage);
  REQUIRE(status == 0);
  const double peak_gigabytes = 1024e-9 * static_cast<double>(usage.ru_maxrss);
  const auto status_within = [&](double gigabytes) {
    return shell.run(train + fmt::format("trainer.pause_at=0 gigabytes={}", gigabytes)).status;
  };
  CHECK(status_within(peak_gigabytes) == 2);
  CHECK(status_within(2.5 * peak_gigabytes) == 0);
}

TEST_CASE("a stage that gets no steps is not held to the limit of memory") {
  CHECK(Shell().json("train +experiment=smoke trainer.steps=0 gigabytes=0.001")["step"] == 0);
}

TEST_CASE("inference=eigen names the part that only LibTorch can run") {
  const Shell shell;
  shell.json(
      "train +experiment=smoke game=tictactoe agent=policy network=transformer hydra.run.dir=run");
  const std::string analyze = "analyze game=tictactoe agent=policy agent.checkpoint=run";
  shell.check_refused(analyze + " agent.inference=eigen", "the network transformer");
  CHECK(shell.json(analyze) == shell.json(analyze + " agent.inference=torch"));
}

}  // namespace
}  // namespace mctsnet
