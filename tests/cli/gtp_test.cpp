// Both ends of the Go Text Protocol.

#include "tests/cli/program.h"

namespace mctsnet {
namespace {

using Exchange = std::vector<std::pair<std::string, std::string>>;

void check_exchange(const std::string& overrides, const Exchange& exchange) {
  const Shell shell;
  std::string commands;
  std::string responses;
  for (const auto& [command, response] : exchange) {
    commands += command + '\n';
    if (!response.empty()) responses += response + "\n\n";
  }
  shell.type(commands);
  const Ending ending = shell.run("gtp " + overrides);
  CHECK(ending.status == 0);
  CHECK(ending.out == responses);
}

TEST_CASE("gtp keeps to the protocol's syntax") {
  check_exchange("agent=random", {{"protocol_version\r", "= 2"},
                                  {"  # only a comment", ""},
                                  {"7\tname # and one more", "=7 mctsnet"},
                                  {"8 dance", "?8 unknown command"},
                                  {"known_command genmove", "= true"},
                                  {"known_command dance", "= false"},
                                  {std::string(200'000, 'x'), "? line too long"},
                                  {"boardsize", "? syntax error"},
                                  {"boardsize 99", "? unacceptable size"},
                                  {"komi nan", "? syntax error"},
                                  {"play red a1", "? syntax error"},
                                  {"undo", "? cannot undo"},
                                  {"quit", "= "},
                                  {"name", ""}});
}

TEST_CASE("gtp plays Go out of turn, with a handicap, and on after two passes") {
  check_exchange("agent=random", {{"fixed_handicap 5", "= C3 G7 C7 G3 E5"},
                                  {"fixed_handicap 2", "? board not empty"},
                                  {"boardsize 3", "= "},
                                  {"set_free_handicap a1 a1", "? bad vertex list"},
                                  {"play B a2", "= "},
                                  {"play w A1", "= "},
                                  {"play w a1", "? illegal move"},
                                  {"play black pass", "= "},
                                  {"play white PASS", "= "},
                                  {"play b b1", "= "},
                                  {"play b c3", "= "},
                                  {"play w a1", "? illegal move"},
                                  {"undo", "= "},
                                  {"showboard", "= \n   A B C\n 3 . . .\n 2 X . .\n 1 . X ."},
                                  {"komi 0.5", "= "},
                                  {"final_score", "= B+8.5"}});
}

TEST_CASE("gtp takes the controller's word for repeats and komi, but not for a ko") {
  check_exchange("agent=random game.size=2", {{"play b a1", "= "},
                                              {"play w b2", "= "},
                                              {"play b b1", "= "},
                                              {"play w a2", "= "},
                                              {"play b a1", "= "},
                                              {"play w b1", "= "},
                                              {"play b a1", "= "},
                                              {"komi 0.3", "= "},
                                              {"final_score", "= B+3.7"},
                                              {"komi 1000", "= "},
                                              {"final_score", "= W+996"},
                                              {"boardsize 3", "= "},
                                              {"play b a2", "= "},
                                              {"play w a3", "= "},
                                              {"play w b2", "= "},
                                              {"play w c3", "= "},
                                              {"play b b3", "= "},
                                              {"play w a3", "? illegal move"}});
}

TEST_CASE("gtp places a free handicap of any size that leaves a liberty") {
  check_exchange("agent=random game.size=3",
                 {{"place_free_handicap 9", "? invalid number of stones"},
                  {"set_free_handicap a1 a2 a3 b1 b2 b3 c1 c2 c3", "? bad vertex list"},
                  {"place_free_handicap 8", "= B2 A3 C3 A1 C1 B3 A2 C2"},
                  {"boardsize 19", "= "},
                  {"fixed_handicap 10", "? invalid number of stones"},
                  {"place_free_handicap 10", "= D4 Q16 D16 Q4 D10 Q10 K4 K16 K10 G13"}});
}

TEST_CASE("gtp follows HexGui, which sets the board up again after a swap") {
  check_exchange("game=hex game.size=2 agent=perfect", {{"boardsize 2 3", "? unacceptable size"},
                                                        {"boardsize 2 2", "= "},
                                                        {"play black b1", "= "},
                                                        {"genmove white", "= swap-pieces"},
                                                        {"clear_board", "= "},
                                                        {"play white a2", "= "},
                                                        {"play black a1", "= "},
                                                        {"final_score", "? cannot score"},
                                                        {"play black b1", "= "},
                                                        {"genmove white", "= b2"},
                                                        {"final_score", "= W+"},
                                                        {"genmove black", "= resign"}});
}

TEST_CASE("a model serves gtp on its own board, at any komi") {
  const Shell shell;
  shell.json("train +experiment=smoke game=go game.size=3 agent=policy hydra.run.dir=run");
  shell.type("boardsize 5\nkomi 0.5\ngenmove b\n");
  const Ending ending = shell.run("gtp game.size=3 agent=puct agent.checkpoint=run");
  CHECK(ending.out.starts_with("? unacceptable size\n\n= \n\n= "));
  CHECK_THAT(ending.err, contains("the model is for komi 7.5"));
}

TEST_CASE("the shipped model plays at the komi that Sabaki and GoGui begin with") {
  const Shell shell;
  const auto moves_of = [&](const std::string& komi, const std::string& agent) {
    shell.type("komi " + komi + "\ngenmove b\ngenmove w\ngenmove b\ngenmove w\n");
    return shell.run("gtp " + agent).out;
  };
  CHECK(moves_of("6.5", "") == moves_of("7.5", "agent=mctsnet"));
}

TEST_CASE("the program plays whole games against itself as an outside engine") {
  const Shell shell;
  const std::string game = GENERATE("game=go game.size=4", "game=hex game.size=3");
  const Json match = shell.json(
      "arena agent@a=random agent@b=gtp games=20 opening_plies=0 hydra.run.dir=run " + game,
      {"b.command=\"'" MCTSNET_PROGRAM "' gtp agent=uct agent.simulations=500 " + game + '"'});
  CHECK(match["losses"] >= 15);
  CHECK(shell.lines("run/games.jsonl").size() == 20);
}

/// It resigns two games, and then does `fault`.
void write_engine(const Shell& shell, const std::string& fault) {
  const auto file = shell.write("engine", fmt::format(R"(#!/bin/sh
printf '%s' "$1" >argument
asked=0
while read -r command rest; do
  answer=
  if [ "$command" = genmove ]; then
    answer=resign
    asked=$((asked + 1))
    if [ $asked = 3 ]; then {}; fi
  fi
  printf '= %s\r\n\r\n' "$answer"
done
)",
                                                      fault));
  std::filesystem::permissions(file, std::filesystem::perms::owner_all);
}

TEST_CASE("an engine that fails ends the match with the reason, and its finished games are kept") {
  const auto [fault, reason] =
      GENERATE(table<std::string, std::string>({{"sleep 600", "did not answer 'genmove"},
                                                {"exit 3", "exited with status 3"},
                                                {"kill -9 $$", "killed by signal 9"},
                                                {"answer=Z99", "illegal move 'Z99'"},
                                                {"printf '? tired\\n\\n'", "refused 'genmove"},
                                                {"echo hello", "'hello', which is not GTP"}}));
  const Shell shell;
  write_engine(shell, fault);
  const Ending failed =
      shell.run(fmt::format("arena game=go agent@a=random agent@b=gtp b.timeout={} games=6 "
                            "threads=1 hydra.run.dir=run",
                            fault == "sleep 600" ? 3 : 60),
                {"b.command='./engine \"$HOME; *\"'"});
  CHECK(failed.status == 1);
  CHECK_THAT(failed.err, contains(reason));
  CHECK(shell.read("argument") == "$HOME; *");
  const std::vector<Json> games = shell.lines("run/games.jsonl");
  REQUIRE(games.size() == 2);
  CHECK(games[0]["resigned"] == 1);
  CHECK(games[1]["resigned"] == 0);
  CHECK(games[1]["score"] == 1);
}

TEST_CASE("an outside engine needs a program and a game that GTP knows") {
  const Shell shell;
  shell.check_refused("arena game=go agent@a=gtp agent@b=random", "a.command");
  shell.check_refused("arena game=go agent@a=gtp a.command=absent agent@b=random", "on PATH");
  shell.check_refused("arena agent@a=gtp a.command=cat", "go and hex");
  shell.check_refused("gtp game=othello agent=random", "go and hex");
}

TEST_CASE("gtp takes the time commands, and refuses what is no time") {
  check_exchange("agent=random", {{"time_settings 300 30 5", "= "},
                                  {"time_left b 12 3", "= "},
                                  {"kgs-time_settings byoyomi 60 10 3", "= "},
                                  {"kgs-time_settings absolute 60", "= "},
                                  {"kgs-time_settings none", "= "},
                                  {"kgs-time_settings fischer 60 1", "? syntax error"},
                                  {"kgs-time_settings canadian 60", "? syntax error"},
                                  {"time_settings -1 0 0", "? syntax error"},
                                  {"time_left b nan 0", "? syntax error"}});
}

/// The root's visits in each analysis that ends in a move.
std::vector<int> visits_before_moves(const std::string& out) {
  std::vector<int> totals;
  int visits = 0;
  std::istringstream words(out);
  for (std::string word; words >> word;) {
    if (word == "play") totals.push_back(std::exchange(visits, 0));
    if (word == "visits" && words >> word) visits += std::stoi(word);
  }
  return totals;
}

TEST_CASE("gtp's clock replaces the agent's own budget, for each colour apart") {
  const Shell shell;
  const std::string move = "lz-genmove_analyze b 1000000\n";
  shell.type(move + "time_settings 0 0 0\n" + move + "time_settings 0 1 0\n" + move +
             "kgs-time_settings absolute 1000000\ntime_left b 0 0\n" + move);
  const Ending ending = shell.run("gtp agent=puct agent.simulations=7");
  CHECK(visits_before_moves(ending.out) == std::vector{7, 0, 7, 0});
}

TEST_CASE("lz-analyze shows the search until the next command, and leaves the board alone") {
  const Shell shell;
  const std::string agent = GENERATE("mctsnet", "gumbel", "policy");
  shell.type("play b e5\n5 lz-analyze interval 10\nlz-analyze w avoid w a1 1\nundo\nundo\n");
  CHECK_THAT(
      shell.run("gtp agent=" + agent).out,
      Catch::Matchers::Matches(
          "= \n\n=5\ninfo move ([A-J][1-9]) visits [01] winrate \\d+ prior \\d+ order 0 pv \\1\n\n"
          "\\? avoid is not supported\n\n= \n\n\\? cannot undo\n\n"));
}

TEST_CASE("loadsgf takes the size, the komi and the moves before the one named") {
  const Shell shell;
  shell.write("game.sgf", "(;SZ[3]KM[0,5]AB[aa];W[bb];B[cc];B[ac];W[ba])(;SZ[9])");
  shell.write("broken.sgf", "(;SZ[5];B[aa];W[aa])");
  shell.type(
      "loadsgf game.sgf 4\nloadsgf broken.sgf\nloadsgf absent.sgf\nshowboard\nfinal_score\nundo\n"
      "showboard\nloadsgf game.sgf\nshowboard\n");
  CHECK(shell.run("gtp agent=random").out ==
        "= \n\n? cannot load file\n\n? cannot load file\n\n"
        "= \n   A B C\n 3 X . .\n 2 . O .\n 1 X . X\n\n= B+1.5\n\n= \n\n"
        "= \n   A B C\n 3 X . .\n 2 . O .\n 1 . . X\nWhite passed\n\n= \n\n"
        "= \n   A B C\n 3 X O .\n 2 . O .\n 1 X . X\n\n");
}

}  // namespace
}  // namespace mctsnet
