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

}  // namespace
}  // namespace mctsnet
