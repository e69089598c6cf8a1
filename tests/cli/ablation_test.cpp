#include "tests/cli/program.h"

namespace mctsnet {
namespace {

TEST_CASE("an ablation measures its baselines once and ends in a row for each arm", "[slow]") {
  const Shell shell;
  const std::string compare = "compare +experiment=smoke game=tictactoe agent.simulations=4 ";
  const Ending ending =
      shell.run(compare + "-m agent/backup=gru,gated seed=0,1 hydra.sweep.dir=sweep");
  REQUIRE(ending.status == 0);
  const auto count = [](const std::string& text, const std::string& part) {
    int found = 0;
    for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos; ++at) ++found;
    return found;
  };
  CHECK(count(ending.out, "\n| ") == 2 + 3);
  CHECK(count(ending.out, "| puct ") == 1);
  CHECK_THAT(ending.out, contains("Accuracy % vs first") && contains("Score vs first"));
  CHECK(count(ending.err, "info: tuned puct at 4") == 2);
  CHECK(count(ending.err, "info: puct at 4 simulations: accuracy") == 2);

  Json alone = shell.json(compare + "agent/backup=gated seed=1 hydra.run.dir=alone");
  Json swept = Json::parse(shell.read("sweep/3/result.json"));
  for (Json* result : {&alone, &swept}) {
    for (Json& row : (*result)["rows"]) row["cost_per_move"].erase("seconds");
  }
  CHECK(swept == alone);
  CHECK(shell.same_bytes("alone/model.safetensors", "sweep/3/model.safetensors"));
  CHECK(
      shell.same_bytes("alone/rows/0-random-0/games.jsonl", "sweep/3/rows/0-random-0/games.jsonl"));

  const std::string chosen = shell.run("report sweep rows=[gated,policy] columns=[score]").out;
  CHECK_THAT(chosen, contains("| policy") && contains("| gated") && !contains("gru") &&
                         !contains("Accuracy"));
  CHECK(chosen.find("| gated") == chosen.rfind("| gated"));
  shell.check_refused("report sweep columns=[scroe]", "these runs have no 'scroe'");
}

TEST_CASE("one override drops a baseline") {
  const Shell shell;
  for (const auto& [word, dropped] : {std::pair{"~baselines.uct", "uct"},
                                      {"~agent@baselines.uct", "uct"},
                                      {"baselines.uct=null", "uct"},
                                      {"~baselines.puct", "puct"}}) {
    const Json rows = shell.json(
        "compare +experiment=smoke game=tictactoe agent.simulations=2 comparison.tune=false "
        "trainer.steps=2",
        {word})["rows"];
    CHECK(rows.size() >= 7);
    for (const Json& row : rows) CHECK(row["agent"] != dropped);
  }
}

TEST_CASE("a key of a baseline that is left out is refused") {
  const Shell shell;
  const std::string compare = "compare +experiment=smoke game=tictactoe ";
  shell.check_refused(compare + "baselines.best_first.calls=5", "only in puzzles");
  shell.check_refused(compare + "agent.seconds=0.01 baselines.gumbel.considered_moves=4",
                      "left out on a time budget");
}

}  // namespace
}  // namespace mctsnet
