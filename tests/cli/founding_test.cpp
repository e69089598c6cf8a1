// The recipes of the two founding designs.

#include "tests/cli/program.h"

namespace mctsnet {
namespace {

const std::string kTiny =
    " +experiment=smoke game=tictactoe trainer.steps=30 agent.simulations=3 "
    "trainer.checkpoint_every=4 ";

TEST_CASE("a founding design's name selects its stages, and the tower rests in the tutor's") {
  const auto [agent, wanted] = GENERATE(table<std::string, std::vector<std::string>>(
      {{"mctsnet", {"tower", "search"}},
       {"mctsnet_gated", {"tower", "search", "end_to_end"}},
       {"mctsnet_plain", {"tower", "warm_up", "search", "end_to_end"}}}));
  const Shell shell;
  shell.json("train hydra.run.dir=run agent=" + agent + kTiny);
  std::vector<std::string> stages;
  for (const Json& line : shell.lines("run/metrics.jsonl")) {
    const std::string stage = line["stage"];
    if (stages.empty() || stages.back() != stage) stages.push_back(stage);
    CHECK(line["gradient_norm"].contains("tower") == (stage != "search"));
    CHECK(line.contains("tutor_policy_loss") ==
          (agent != "mctsnet" && (stage == "search" || stage == "end_to_end")));
    if (stage == "end_to_end") CHECK(line["policy_gradient_norm"]["reinforce"] > 0);
  }
  CHECK(stages == wanted);
}

TEST_CASE("a run of four stages resumes to the same bits from each") {
  const Shell shell;
  const std::string train = "train agent=mctsnet_plain" + kTiny;
  shell.json(train + "hydra.run.dir=whole");
  shell.json(train + "hydra.run.dir=parts trainer.pause_at=17");
  for (const char* pause : {"21", "24", "28", "null"})
    shell.json(fmt::format("train resume=parts trainer.pause_at={}", pause));
  CHECK(shell.same_bytes("whole/model.safetensors", "parts/model.safetensors"));
}

TEST_CASE("the tutor looks on in any game and any graph") {
  const Shell shell;
  const std::string setting = GENERATE(
      "game=pig game.target=10 agent=mctsnet_gated",
      "game=gridworld agent=mctsnet_plain agent.transpositions=true",
      "game=tictactoe agent.proofs=true agent.transpositions=true trainer.search.tutor.weight=1");
  shell.json("train +experiment=smoke trainer.steps=8 hydra.run.dir=run " + setting);
  CHECK(shell.lines("run/metrics.jsonl").back()["validation"]["tutor_value_loss"] > 0);
}

TEST_CASE("both are shipped for Connect Four, with their constants") {
  const std::string agent = GENERATE("mctsnet_gated", "mctsnet_plain");
  const Ending ending = Shell().run("analyze exact=never moves=121212 --json agent=" + agent);
  CHECK_THAT(ending.err, !contains("warning"));
  const Json result = Json::parse(ending.out);
  CHECK(result["positions"][0]["move"] == "1");
  CHECK(result["constants"].get<std::string>().starts_with("tuned"));
}

TEST_CASE("stages that need more than the search's steps are refused") {
  Shell().check_refused("train agent=mctsnet_plain trainer.end_to_end.share=0.7",
                        "trainer.warm_up.share");
}

}  // namespace
}  // namespace mctsnet
