// Files that earlier releases wrote must open whole. The fixtures never change; a new format
// version adds a folder.

#include "tests/cli/program.h"

namespace mctsnet {
namespace {

void copy_version_1(const Shell& shell) {
  std::filesystem::copy(MCTSNET_SOURCE_DIR "/tests/fixtures/version-1", shell.path(),
                        std::filesystem::copy_options::recursive);
}

TEST_CASE("a version 1 model gives the answers that it gave") {
  const Shell shell;
  copy_version_1(shell);
  const Json expected = Json::parse(shell.read("analysis.json"))["positions"][0];
  const Json seen = shell.json(
      "analyze game=tictactoe moves=40 agent.simulations=6 agent.simulation_temperature=0 "
      "agent.checkpoint=" +
      std::string(GENERATE("sweep/0", "weights.json")))["positions"][0];
  CHECK(seen["value"].get<double>() == Approx(expected["value"].get<double>()).margin(1e-4));
  REQUIRE(expected["policy"].size() == 7);
  for (const auto& [move, probability] : expected["policy"].items()) {
    CHECK(seen["policy"][move].get<double>() == Approx(probability.get<double>()).margin(1e-4));
  }
}

TEST_CASE("a version 1 run goes on from its checkpoint and its data sets") {
  const Shell shell;
  copy_version_1(shell);
  const std::vector<Json> before = shell.lines("sweep/0/metrics.jsonl");
  const Ending ending = shell.run("train resume=sweep/0 trainer.steps=6");
  CHECK(ending.status == 0);
  CHECK_THAT(ending.err, contains("going on from step 4") && !contains("made"));
  const std::vector<Json> after = shell.lines("sweep/0/metrics.jsonl");
  REQUIRE(after.size() == 6);
  CHECK((std::vector(after.begin(), after.begin() + 4) == before));
}

TEST_CASE("a version 1 sweep can be reported") {
  const Shell shell;
  copy_version_1(shell);
  const double loss = Json::parse(shell.read("sweep/0/result.json"))["validation_loss"];
  const Ending ending = shell.run("report sweep");
  CHECK(ending.status == 0);
  CHECK_THAT(ending.out, contains(fmt::format("{:.4f}", loss).substr(0, 4)));
}

/// What commit 1f485ce wrote. `keys.txt` has the overrides of its training.
void copy_release(const Shell& shell) {
  std::filesystem::copy(MCTSNET_SOURCE_DIR "/tests/fixtures/release-0.1.0", shell.path(),
                        std::filesystem::copy_options::recursive);
}

TEST_CASE("the first release's runs give the report that they gave") {
  const Shell shell;
  copy_release(shell);
  const Json then = Json::parse(shell.read("report.json")).flatten();
  const Json now = shell.json("report trained compared measured").flatten();
  REQUIRE(then.size() > 150);
  for (const auto& [place, value] : then.items()) {
    INFO(place);
    REQUIRE(now.contains(place));
    if (value.is_number_float()) {
      CHECK(now[place].get<double>() == Approx(value.get<double>()));
    } else {
      CHECK(now[place] == value);
    }
  }
}

TEST_CASE("the first release's model gives the answers that it gave") {
  const Shell shell;
  copy_release(shell);
  const Json then = Json::parse(shell.read("analysis.json"))["positions"][0];
  const Json now = shell.json(
      "analyze game=tictactoe moves=40 agent.simulations=6 agent.simulation_temperature=0 "
      "agent.checkpoint=trained/0")["positions"][0];
  CHECK(now["move"] == then["move"]);
  CHECK(now["value"].get<double>() == Approx(then["value"].get<double>()).margin(1e-4));
}

TEST_CASE("the first release's runs and sweeps go on, with its data sets") {
  const Shell shell;
  copy_release(shell);
  for (const std::string run : {"paused", "selfplay"}) {
    const Ending ending = shell.run("train resume=" + run);
    CHECK(ending.status == 0);
    CHECK_THAT(ending.err, contains("going on from step 3") && !contains("made"));
  }
  const auto last_loss = [&](const std::string& run) {
    return shell.lines(run + "/metrics.jsonl").back()["loss"].get<double>();
  };
  CHECK(last_loss("paused") == Approx(last_loss("trained/0")).margin(1e-3));

  // As the changelog has them.
  const std::string defaults =
      " agent=mctsnet_wide data=random_play trainer/loss=best_moves network.hints=false "
      "trainer.search.reweighting=1";
  const Ending sweep = shell.run("train -m " + shell.read("keys.txt") + defaults +
                                 " seed=0,1,2 hydra.sweep.dir=trained");
  CHECK_THAT(sweep.err, contains("1 of 3 jobs to do"));
  CHECK(shell.json("report trained")["tables"][0]["groups"][0]["rows"][0]["seeds"] == 3);
  CHECK(shell.json("compare resume=compared/1")["rows"].size() == 3);
}

}  // namespace
}  // namespace mctsnet
