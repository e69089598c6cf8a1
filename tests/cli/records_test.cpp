// Files of positions and games, through the commands that take them.

#include "tests/cli/program.h"

namespace mctsnet {
namespace {

TEST_CASE("a level that cannot be read, or that a network cannot see, blocks no other") {
  const Shell shell;
  shell.write("levels.sok", "5#|#@$.#|5#\n\n12#|#@$.7-#|8(#10*#|)12#\n\n12#|#@$.7-#|12#\n");
  const std::string levels = " game=sokoban positions=levels.sok";
  const Ending solved = shell.run("solve --json" + levels);
  CHECK(Json::parse(solved.out)["positions"][0]["solution"] == "R");
  CHECK(Json::parse(solved.out)["skipped"] == 1);
  CHECK_THAT(solved.err, contains("levels.sok:3: the level is too large"));

  const Json match = shell.json("arena agent@a=policy" + levels);
  CHECK(match["games"] == 1);
  CHECK(match["skipped"] == 2);
  CHECK(shell.json("analyze agent=policy" + levels)["positions"].size() == 1);
  CHECK(shell.json("play seat=none agent=perfect number=3" + levels)["returns"][0] == 1);
  CHECK_THAT(shell.run("play number=2" + levels).err,
             contains("number: is of a record that was left out"));
}

TEST_CASE("the game that play has saved is analysed at its last turn, and trains") {
  const std::string game =
      GENERATE("game=othello game.size=4", "game=hex game.size=3", "game=pig", "game=gridworld");
  const Shell shell;
  const std::string agent = game == "game=gridworld" ? "perfect" : "random";
  const Json played =
      shell.json(fmt::format("play seat=none agent={} hydra.run.dir=run {}", agent, game));
  CHECK(shell.json("analyze agent=random exact=never positions=run/game.txt " + game)["positions"]
            .size() == 1);
  const Json data = shell.json("data positions=run/game.txt " + game);
  CHECK(data["skipped"] == 0);
  if (game.ends_with("size=3")) {
    CHECK(data["examples"] == played["moves"].size());
    CHECK(shell.json("data positions=run/game.sgf " + game)["file"] == data["file"]);
  }
}

TEST_CASE("Go records train on every move that their own rules allow") {
  const Shell shell;
  shell.write("two.sgf",
              "(;SZ[9]RU[Japanese]RE[W+R];B[bi];W[ah];B[ch];W[bh];B[di];W[ee];B[ai];W[ci];B[bi];W["
              "gc];B[gg])");
  shell.write("resumed.sgf", "(;SZ[9]RE[W+7.5];B[cc];W[ee];B[];W[];B[cg];W[gc];B[];W[])");
  CHECK(shell.json("data game=go positions=two.sgf")["examples"] == 11);
  CHECK(shell.json("data game=go game.ko=simple positions=two.sgf")["examples"] == 11);
  CHECK(shell.json("data game=go positions=resumed.sgf")["examples"] == 8);
}

TEST_CASE("an import of which most is skipped is an error") {
  const Shell shell;
  shell.write("games.txt", "1212121\n8\n9\n");
  CHECK(shell.run("data positions=games.txt").status == 2);
  CHECK(shell.json("solve positions=games.txt")["skipped"] == 2);
  shell.write("games.txt", "1212121\n8\n");
  CHECK(shell.json("data positions=games.txt")["examples"] == 7);
}

}  // namespace
}  // namespace mctsnet
