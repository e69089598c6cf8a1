// The trainers that need no solver.

#include "tests/cli/program.h"

namespace mctsnet {
namespace {

namespace fs = std::filesystem;

TEST_CASE("self-play resumes to the same bits and keeps only the rounds that it needs", "[slow]") {
  const Shell shell;
  const std::string train =
      "train +experiment=smoke game=tictactoe trainer.steps=30 " +
      std::string(GENERATE("trainer=ppo trainer.pool.every=1 trainer.pool.size=2",
                           "trainer=selfplay trainer.round.kept=1 agent=puct",
                           "trainer=selfplay trainer.round.kept=1 agent.simulations=3"));
  shell.json(train + " hydra.run.dir=unbroken threads=1");
  shell.json(train + " hydra.run.dir=broken trainer.pause_at=8");
  shell.json("train resume=broken trainer.pause_at=21");
  shell.json("train resume=broken");
  CHECK(shell.same_bytes("unbroken/model.safetensors", "broken/model.safetensors"));

  const Json last = shell.lines("broken/metrics.jsonl").back();
  const Json expected = shell.lines("unbroken/metrics.jsonl").back();
  CHECK(last["cost"]["environment_steps"] == expected["cost"]["environment_steps"]);
  CHECK(last["cost"]["network_passes"] == expected["cost"]["network_passes"]);
  CHECK(last["ladder"]["random"] == expected["ladder"]["random"].get<double>());
  CHECK(std::distance(fs::directory_iterator(shell / "broken/rounds"), {}) == 1);
  CHECK(fs::exists(shell / "broken/snapshots/step-5.json"));
}

TEST_CASE("an MCTSnet learns from its own rounds alone, and its checkpoints can be rated") {
  const Shell shell;
  const std::string train =
      "train +experiment=smoke game=tictactoe trainer=selfplay agent.simulations=3 "
      "trainer.tower_share=0.4 hydra.run.dir=";
  shell.json(train + "unbroken");
  shell.json(train + "broken trainer.pause_at=10");
  CHECK(fs::remove(shell / "broken/rounds/step-4.safetensors"));
  shell.json("train resume=broken");
  CHECK(shell.same_bytes("unbroken/model.safetensors", "broken/model.safetensors"));
  const Json rows = shell.json(
      "tournament game=tictactoe run=broken agent=mctsnet agent.simulations=3 games=4")["rows"];
  REQUIRE(rows.size() == 3);
  CHECK(rows[0]["agent"] == "step-10");
}

TEST_CASE("a step of the search costs the simulations that it makes") {
  const Shell shell;
  shell.json(
      "train +experiment=smoke game=tictactoe trainer=selfplay trainer.steps=8 hydra.run.dir=run "
      "trainer.search.simulations={start:0,end:8} trainer.estimator.baseline=leave_one_out");
  std::vector<int> totals;
  for (const Json& line : shell.lines("run/metrics.jsonl"))
    totals.push_back(line["cost"]["environment_steps"]);
  // The search's four steps make 1, 3, 5 and 7 simulations, four times from each of eight roots.
  CHECK(totals.at(5) - totals.at(4) == 3 * 4 * 8);
  CHECK(totals.at(7) - totals.at(6) == 7 * 4 * 8);
}

TEST_CASE("self-play warns of a search that would never play") {
  const std::string train =
      "train +experiment=smoke game=tictactoe trainer=selfplay trainer.steps=4 "
      "trainer.round.steps=";
  CHECK(Shell().run(train + "100").err.find("no round begins") != std::string::npos);
  CHECK(Shell().run(train + "3").err.find("no round begins") == std::string::npos);
}

TEST_CASE("self-play refuses settings that would change nothing") {
  const Shell shell;
  const std::string train = "train trainer=selfplay agent=puct ";
  shell.check_refused(train + "agent.noise_weight=0.9", "uses trainer.exploring.noise_weight");
  shell.check_refused(train + "+trainer.exploring.noise=1", "puct has no such key");
  shell.check_refused(train + "trainer.teacher.simulations=3", "only for an MCTSnet");
}

TEST_CASE("each experiment of self-play starts and steps", "[slow]") {
  const Shell shell;
  const std::string experiment =
      GENERATE("connect4_ppo", "connect4_selfplay_mctsnet", "small_ppo", "small_gumbel",
               "full_ppo network.blocks=1", "full_gumbel network.blocks=1 agent.simulations=2");
  CHECK(shell.json("train +experiment=" + experiment +
                   " trainer.round.games=2 trainer.tower.batch=8 trainer.shards=2 "
                   "data.validation=2 trainer.pause_at=1")["step"] == 1);
}

TEST_CASE("self-play runs without a solver and with one to three players", "[slow]") {
  const Shell shell;
  const std::string game =
      GENERATE("go game.size=3", "gridworld game.size=3", "mnk", "pig game.target=10");
  const std::string trainer = GENERATE("ppo", "selfplay agent=gumbel agent.simulations=4");
  CHECK(shell.json("train +experiment=smoke trainer.steps=5 hydra.run.dir=run game=" + game +
                   " trainer=" + trainer)["step"] == 5);
  CHECK(shell.lines("run/metrics.jsonl").back().contains("validation") != game.starts_with("go"));
  CHECK(shell.run("report run").status == 0);
}

TEST_CASE("a short run of self-play beats a random player", "[slow]") {
  const Shell shell;
  const std::string trainer =
      GENERATE("ppo trainer.steps=500 trainer.tower.learning_rate.start=0.02",
               "selfplay agent=gumbel agent.simulations=8 trainer.steps=200");
  shell.json("train game=tictactoe network=mlp hydra.run.dir=run trainer=" + trainer);
  CHECK(shell.json("arena game=tictactoe agent@a=policy a.checkpoint=run agent@b=random games=400 "
                   "opening_plies=0")["score"] > 0.85);
}

}  // namespace
}  // namespace mctsnet
