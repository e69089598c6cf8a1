// Every game through the commands, by changing `game=` alone.

#include "tests/cli/program.h"

namespace mctsnet {
namespace {

constexpr const char* kQuick = " +experiment=smoke trainer.steps=4 agent.simulations=3 ";

/// Two levels that one push and three pushes solve, one whose box is in a corner, and a wide one.
constexpr const char* kLevels =
    "#####\n#@$.#\n#####\n\n"
    "#######\n#@$  .#\n#######\n\n"
    "#####\n#$ .#\n# @ #\n#####\n\n"
    "#############\n#@        $.#\n#############\n";

TEST_CASE("a comparison runs on every kind of game and can be reported", "[slow]") {
  const Shell shell;
  const std::string game =
      GENERATE("othello game.size=6", "hex game.size=4", "go game.size=4", "gridworld game.size=4",
               "sokoban game.size=6 game.boxes=1 game.max_steps=20", "pig game.target=12", "mnk");
  const Json result = shell.json("compare hydra.run.dir=run game=" + game + kQuick);
  const Json& last = result["rows"].back();
  CHECK(last["agent"] == "mctsnet");
  CHECK(last["wins"].get<int>() + last["draws"].get<int>() + last["losses"].get<int>() == 12);
  CHECK(last["accuracy"].is_null() == game.starts_with("go"));
  const bool has_two_players =
      !game.starts_with("grid") && !game.starts_with("sokoban") && game != "mnk";
  CHECK(last["elo"].is_number() == has_two_players);
  CHECK_THAT(shell.run("report run").out, contains("mctsnet"));
}

TEST_CASE("a puzzle's levels are solved and played once each") {
  const Shell shell;
  shell.write("levels.sok", kLevels);
  const Json solved = shell.json("solve game=sokoban positions=levels.sok")["positions"];
  REQUIRE(solved.size() == 4);
  CHECK(solved[1]["value"] == 1);
  CHECK(solved[1]["score"] == 3);
  CHECK(solved[2]["value"] == -1);
  CHECK(solved[2]["score"].is_null());
  CHECK(solved[2]["best"].empty());
  CHECK(solved[3]["solution"] == "rrrrrrrrR");

  CHECK(shell.json("solve game=sokoban game.max_steps=4 positions=levels.sok")["positions"][3] ==
        solved[3]);
  CHECK(shell.json("data game=sokoban positions=levels.sok")["skipped"] == 1);

  const Json match =
      shell.json("arena game=sokoban agent@a=perfect positions=levels.sok hydra.run.dir=run");
  CHECK(match["games"] == 4);
  CHECK(match["wins"] == 3);
  CHECK(shell.lines("run/games.jsonl")[1]["solution"] == "RRR");
  CHECK(shell.json("solve game=sokoban positions=run/games.sok")["positions"].size() == 4);
}

TEST_CASE("a solver says unsolved at its limit and goes on") {
  const Shell shell;
  shell.write("positions", "4\n121212\n");
  const Json solved = shell.json("solve positions=positions solver.seconds=0.05")["positions"];
  CHECK(solved[0]["value"].is_null());
  CHECK_THAT(solved[0]["unsolved"].get<std::string>(), contains("solver.seconds"));
  CHECK(shell.json("data game.width=6 game.height=7 positions=positions data.exact_from_ply=0 "
                   "solver.seconds=0.05")["exact"] == 0);
  CHECK(shell.json("solve game=hex")["positions"][0].contains("unsolved"));
  CHECK(shell.json("solve game=pig")["positions"][0]["value"].get<double>() ==
        Approx((2 * 0.5306) - 1).margin(1e-4));
}

TEST_CASE("moves are read as players write them") {
  const Shell shell;
  shell.write("games", "1. f5 d6 2.c3\nF5-D6-C3\nf5;d6;c3;\n");
  const Json seen = shell.json("analyze game=othello agent=random positions=games")["positions"];
  REQUIRE(seen.size() == 3);
  for (const Json& position : seen) CHECK(position["position"] == "f5d6c3");
}

TEST_CASE("game records become examples and those that cannot are named and counted", "[slow]") {
  const Shell shell;
  shell.write("games/a.sgf",
              "(;SZ[19]RE[B+R];B[dd];W[pp];B[dp])(;SZ[19]RE[W+1.5];B[cc];B[qq];W[jj])"
              "(;SZ[19]RE[B+R];B[dd];W[pp];B[dp])(;SZ[19]RE[B+R];B[dd];W[pp];B[dp])");
  shell.write("games/b.sgf",
              "(;SZ[19];B[dd])\n(;SZ[9]RE[B+R];B[dd])\n(;SZ[19]RE[B+R];B[dd];W[dd])");
  shell.write("games/notes.txt", "From the club's evenings.");
  const std::string go = " game=go game.size=19 ";
  const Ending made = shell.run("data positions=games --json" + go);
  CHECK_THAT(made.err,
             contains("b.sgf:1: no result") && contains("b.sgf:2") && contains("b.sgf:3"));
  const Json counts = Json::parse(made.out);
  CHECK(counts["records"] == 4);
  CHECK(counts["skipped"] == 4);
  CHECK(counts["examples"] == 12);  // The pass between Black's two moves is nobody's.

  shell.json("train agent=mctsnet_plain positions=games hydra.run.dir=run" + go + kQuick);
  const Json seen = shell.json(
      "analyze agent=mctsnet_plain agent.checkpoint=run agent.simulations=3 moves=D4" + go);
  CHECK(seen["positions"][0]["policy"].size() == 361);
}

TEST_CASE("DAgger adds what the learner reaches and resumes to the same bits", "[slow]") {
  const Shell shell;
  const std::string train =
      "train +experiment=smoke agent.simulations=3 trainer.dagger.positions=30 game=" +
      std::string(GENERATE("connect4", "gridworld game.size=5")) + " ";
  const std::string dagger = train + "trainer.dagger.every=4 ";
  shell.json(train + "hydra.run.dir=plain");
  shell.json(dagger + "hydra.run.dir=unbroken");
  shell.json(dagger + "hydra.run.dir=broken trainer.pause_at=8");
  shell.json("train resume=broken trainer.pause_at=13");
  shell.json("train resume=broken");
  CHECK(shell.same_bytes("unbroken/model.safetensors", "broken/model.safetensors"));
  CHECK(
      shell.same_bytes("unbroken/dagger/step-16.safetensors", "broken/dagger/step-16.safetensors"));
  CHECK_FALSE(shell.same_bytes("unbroken/model.safetensors", "plain/model.safetensors"));
}

TEST_CASE("a frontier search trains with DAgger on its trees and resumes to the same bits",
          "[slow]") {
  const Shell shell;
  const std::string train =
      "train +experiment=smoke game=sokoban game.size=7 game.boxes=2 agent=mctsnet_frontier "
      "agent.simulations=12 trainer.dagger.every=4 trainer.dagger.positions=30 "
      "trainer.dagger.from=trees ";
  shell.json(train + "hydra.run.dir=unbroken threads=1");
  shell.json(train + "hydra.run.dir=broken trainer.pause_at=13");
  shell.json("train resume=broken");
  CHECK(shell.same_bytes("unbroken/model.safetensors", "broken/model.safetensors"));
  CHECK(shell.read("unbroken/metrics.jsonl").find("frontier_loss") != std::string::npos);
  shell.check_refused(train + "trainer.search.frozen=[]", "must name the tower");
  shell.check_refused(train + "agent.model=sham", "only in the rules");
  shell.check_refused("train trainer.dagger.every=4 trainer.dagger.from=trees", "needs a puzzle");
}

TEST_CASE("a pairing that makes no sense is refused with the reason", "[slow]") {
  const Shell shell;
  shell.write("wide.sok", "\n#############\n#@        $.#\n#############\n");
  for (const auto& [line, cause] : std::vector<std::pair<std::string, std::string>>{
           {"arena game=mnk agent@a=minimax agent@b=random", "3 players"},
           {"arena game=go game.size=19 agent@a=perfect agent@b=random", "no exact solver"},
           {"arena game=othello agent@a=perfect agent@b=random", "from ply 32"},
           {"accuracy game=go agent=perfect", "no exact solver"},
           {"solve game=go", "no exact solver"},
           {"data game=othello data.exact_from_ply=4", "before ply 32"},
           {"analyze game=sokoban positions=wide.sok", "wide.sok:2"},
           {"train game=pig trainer=world_model", "cannot learn pig"},
           {"train network=mlp network.heads=policy", "both heads"},
           {"analyze game=mnk agent=uct agent.value_reading=class", "value_reading"},
           {"analyze agent.model=shame", "neither rules"},
           {"analyze agent=uct trace=true", "no network"}}) {
    shell.check_refused(line, cause);
  }
}

}  // namespace
}  // namespace mctsnet
