#include "tests/cli/program.h"

namespace mctsnet {
namespace {

TEST_CASE("a tournament rates a map of agents and keeps their games") {
  const Shell shell;
  const Json result = shell.json(
      "tournament game=tictactoe games=20 ~agents.uct_1000 +agent@agents.best=perfect "
      "hydra.run.dir=out");
  CHECK(result["anchor"] == "random");
  REQUIRE(result["rows"].size() == 4);
  CHECK(result["rows"][3]["agent"] == "best");
  CHECK(result["rows"][3]["elo"] > 0);
  CHECK(shell.lines("out/games.jsonl").size() == 6 * 20);
  CHECK_THAT(shell.read("out/standings.csv"), contains("uct_100,"));
  CHECK_THAT(shell.read("out/score_by_seconds.svg"), contains("uct_100"));

  shell.check_refused("tournament anchor=nobody", "anchor");
  shell.check_refused("tournament game=gridworld", "two players");
  shell.check_refused("tournament agent.temperature=1", "run=DIR");
  shell.check_refused("tournament run=out", "snapshots");
}

TEST_CASE("a tournament rates a run's checkpoints", "[slow]") {
  const Shell shell;
  shell.json("train +experiment=smoke game=tictactoe hydra.run.dir=run");
  for (const int step : {2, 10}) {
    const auto stem = shell.path() / fmt::format("run/snapshots/step-{}", step);
    const Json cost{
        {"step", step}, {"environment_steps", 9 * step}, {"network_passes", 1}, {"seconds", 1}};
    write_file(stem.string() + ".safetensors", shell.read("run/model.safetensors"));
    write_file(stem.string() + ".json", cost.dump());
  }
  const std::string tournament = "tournament game=tictactoe games=8 run=run ";
  const Json rows = shell.json(tournament + "agent=gumbel anchor=random hydra.run.dir=out")["rows"];
  REQUIRE(rows.size() == 3);
  CHECK(rows[2]["agent"] == "step-10");
  CHECK(rows[2]["training"]["environment_steps"] == 90);
  CHECK(rows[2]["against"][1] == 0.5);  // The same model twice.
  CHECK_THAT(shell.read("out/elo_by_environment_steps.svg"), contains("random is at 0"));

  shell.check_refused(tournament + "agent=random", "no network");
  shell.check_refused(tournament + "+agent.simulatons=3", "simulatons");
  shell.check_refused(tournament + "agent=gumbel agent.seconds=1", "halving");
}

TEST_CASE("an audit fails with status 1 on a planted seat bias") {
  const Shell shell;
  const std::string audit = "audit game=tictactoe games=60 agent=minimax agent@opponent=random ";
  CHECK(shell.json(audit)["passed"] == true);
  const Ending biased = shell.run(audit + "planted_seat_bias=0.5 --json");
  CHECK(biased.status == 1);
  CHECK(Json::parse(biased.out)["checks"][0]["passed"] == false);
  shell.check_refused("audit agent=uct agent.seconds=0.1", "a timed agent");
}

}  // namespace
}  // namespace mctsnet
