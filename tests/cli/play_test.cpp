// `play`, with its input piped.

#include "tests/cli/program.h"

namespace mctsnet {
namespace {

TEST_CASE("play asks again after a mistake, hints, takes moves back and saves the game") {
  const Shell shell;
  shell.type("undo\r\n9\n\n0\n3\n1\n8\nUNDO\n4\nhint\n 2 \n");
  const Ending ending =
      shell.run("play game=tictactoe agent=perfect seat=all svg=board.svg hydra.run.dir=run");
  CHECK(ending.status == 0);
  CHECK_THAT(ending.out, contains("no move of yours") && contains("'9' is not a legal move") &&
                             contains("X X 2\nO O 5\n6 7 8\n") && contains("would play 2") &&
                             contains("X wins.") && !contains("\x1b"));
  CHECK(shell.read("run/game.txt") == "# tictactoe v1\n03142\n");
  CHECK_THAT(shell.read("board.svg"), contains(">X<") && contains(">8<") && !contains(">2<"));
}

TEST_CASE(
    "undo takes the agent's reply back too, and the end of input leaves a game to go on with") {
  const Shell shell;
  shell.type("4\nundo\n1");
  const Json left = shell.json("play hydra.run.dir=run");
  CHECK(left["finished"] == false);
  REQUIRE(left["moves"].size() == 2);
  CHECK(left["moves"][0] == "1");
  shell.type("");
  const Json resumed = shell.json("play positions=run/game.txt seat=second");
  REQUIRE(resumed["moves"].size() == 3);
  CHECK(resumed["moves"][1] == left["moves"][1]);
}

TEST_CASE("an agent can be watched to the end of any game") {
  const Shell shell;
  const std::string game =
      GENERATE("tictactoe", "connect4", "othello game.size=4", "hex game.size=4", "go game.size=3",
               "sokoban", "gridworld", "pig game.target=10", "mnk");
  CHECK(shell.json("play seat=none agent.simulations=5 svg=board.svg game=" + game)["finished"] ==
        true);
  CHECK_THAT(shell.read("board.svg"), contains("</svg>"));
}

TEST_CASE("a person may pass, swap and resign") {
  const Shell shell;
  shell.type("b1\nswap\nresign\n");
  const Json hex = shell.json("play game=hex game.size=3 seat=all");
  CHECK(hex["moves"] == Json{"b1", "swap"});
  CHECK(hex["returns"] == Json{-1, 1});
  shell.type("b2\npass\npass\n");
  CHECK_THAT(shell.run("play game=go game.size=3 seat=all hydra.run.dir=go").out,
             contains("X wins, B+1.5."));
  CHECK_THAT(shell.read("go/game.sgf"), contains(";B[bb];W[];B[]"));
  shell.type("b2\nresign\n");
  shell.json("play game=go game.size=3 seat=all hydra.run.dir=short");
  CHECK_THAT(shell.read("short/game.sgf"), contains("RE[B+R]"));
}

TEST_CASE("the agent resigns a lost game only if it is allowed to") {
  const Shell shell;
  const std::string lost = "play game=tictactoe agent=minimax moves=01486 seat=first";
  CHECK(shell.json(lost + " resign_below=0.1")["resigned"] == 1);
  CHECK(shell.json(lost)["resigned"].is_null());
  CHECK_THAT(shell.run(lost).out, contains("win estimate of 0%"));
  CHECK_THAT(
      shell.run("play moves=121212 seat=second agent=gumbel agent.simulations=8 resign_below=0.4")
          .out,
      contains("plays 1, with a win estimate of 100%"));
}

TEST_CASE("play refuses what it cannot do") {
  const Shell shell;
  shell.check_refused("play seat=third", "seat");
  shell.check_refused("play number=2", "number");
  shell.check_refused("play game=mnk agent=mctsnet", "no pretrained mctsnet");
  shell.check_refused("play game=sokoban agent=random resign_below=0.1", "resign_below");
  shell.check_refused("play -m seed=0,1", "cannot be swept");
  shell.check_refused("arena agent@a=auto", "only play and gtp");
}

}  // namespace
}  // namespace mctsnet
