#include "games/position_file.h"

#include <optional>
#include <string>
#include <vector>

#include "tests/support/catch.h"
#include "tests/support/failure.h"
#include "tests/support/positions.h"
#include "tests/support/probe_games.h"
#include "tests/support/scratch_folder.h"

namespace mctsnet {
namespace {

using Texts = std::vector<std::string>;

/// Each record as "MOVES" or "MOVES=SCORE".
Texts describe(const Game& game, const std::vector<PositionRecord>& records) {
  Texts texts;
  for (const PositionRecord& record : records) {
    texts.push_back(line_text(game, record.line));
    if (record.score) texts.back() += fmt::format("={}", *record.score);
  }
  return texts;
}

Texts read(const std::string& content, const GamePtr& game = connect4_game()) {
  const ScratchFolder folder;
  return describe(*game, read_positions(*game, folder.write("positions.txt", content)));
}

std::string refusal(const std::string& content, const GamePtr& game = connect4_game()) {
  return failure_of([&] { read(content, game); });
}

TEST_CASE("a position file is read however people save it") {
  const std::string content =
      GENERATE(as<std::string>(), "4453\n123\n", "4453\n123", "4453\r\n123\r\n", "4453\r123\r",
               "4 4 5 3\n1\t2\t3\n", "4,4,5,3\n1, 2, 3,,\n,,,,\n", "\"4,4,5,3\"\n\"123\"\n",
               "# Openings\n\n  4453  # the usual\n \t\n123\n",
               "4\u00A04\u00A05\u00A03\n123\u00A0\n", "\uFEFF4453\n\uFEFF123\n", "4453\r\n123\x1A");
  CAPTURE(content);
  CHECK(read(content) == Texts{"4453", "123"});
}

TEST_CASE("only a Connect Four line of two fields has a score") {
  CHECK(read("4453 -2\n44\t+3\n4 5\n") == Texts{"4453=-2", "44=3", "4=5"});
  CHECK(read("4, 5\n4 ,5\n4 5 6\n") == Texts{"45", "45", "456"});
  CHECK(read("4 5\n", tictactoe_game()) == Texts{"45"});
}

TEST_CASE("a table of positions is read by its header") {
  const std::string content =
      GENERATE(as<std::string>(), "moves,score\n4453,3\n12,-1\n",
               "Moves;Score\r\n4453;3\r\n12;-1\r\n", "score\tid\tmoves\n3\ta\t4453\n-1\tb\t12\n",
               "\"moves\",\"score\"\n\"4,4,5,3\",3\n\"1,2\",-1\n", "moves score\n4453 3\n12 -1\n",
               "moves,score\n4453,3\nmoves,score\n12,-1\n", "4453,3\n12,-1\n");
  CAPTURE(content);
  CHECK(read(content) == Texts{"4453=3", "12=-1"});
  CHECK_THAT(refusal("moves,score\n4,4,5,3,1\n"), contains("has 5 cells, but the header has 2"));
}

TEST_CASE("a last number that may be a score or a move is refused") {
  for (const char* content : {"715371563635542612576371,3\n", "4453;3\n", "4453,3,1\n"})
    CHECK_THAT(refusal(content), contains("positions.txt:1: ambiguous: '3' may be a score"));
  CHECK_THAT(refusal("408 1\n", tictactoe_game()), contains("ambiguous"));
}

TEST_CASE("no stray, empty or faulty cell is read as a position") {
  CHECK_THAT(refusal("moves\n4453,3\n"), contains("positions.txt:2: ambiguous: '3'"));
  CHECK_THAT(refusal("1,715371563635542612576371\n"), contains("positions.txt:1: ambiguous: '1'"));
  CHECK_THAT(refusal("moves,score\n,3\n"), contains("positions.txt:2: its cell of moves is empty"));
  CHECK_THAT(refusal("moves,score\n#N/A,3\n"), contains("positions.txt:2: "));
  CHECK(read("moves,score\n# A comment\n44,#N/A\n") == Texts{"44"});
  CHECK(read("moves\n4,4,5\n") == Texts{"445"});
}

TEST_CASE("moves do not run together on a board of ten columns or more") {
  const GamePtr wide = connect4_game(12, 4);
  CHECK(parse_line(*wide, "11").moves == std::vector{10});
  CHECK(read("1,10\n12 1 2\n", wide) == Texts{"1,10", "12,1,2"});
  CHECK_THAT(refusal("110\n", wide), contains("move 1, '110', is not one of the legal moves"));
}

TEST_CASE("a bad position is named with its file and line and move") {
  CHECK_THAT(
      refusal("\n\n# note\r\n448\n"),
      contains("positions.txt:4: move 3, '8', is not one of the legal moves: 1 2 3 4 5 6 7"));
  CHECK_THAT(refusal("4444444\n"), contains("move 7, '4', is not one of the legal moves: 1 2 3 5"));
  CHECK_THAT(refusal("12121212\n"), contains("move 8, '2', comes after the end of the game"));
  CHECK_THAT(refusal("4\u00E94\n"), contains("move 2, '\u00E9',"));
  CHECK(refusal(std::string(100'000, 'x'), connect4_game(12, 4)).size() < 300);
  for (const std::string score : {"win", "1.5", "+-3", "+", "99999999999"}) {
    CHECK_THAT(refusal("44 " + score), contains("'" + score + "' is no whole number"));
  }
}

TEST_CASE("a file that holds no positions is refused") {
  CHECK_THAT(refusal(""), contains("positions.txt: holds no positions"));
  CHECK_THAT(refusal("# Nothing yet\n\n"), contains("holds no positions"));
  CHECK_THAT(refusal(std::string("44\0\1", 4)), contains("not a text file"));

  const ScratchFolder folder;
  const auto refusal_of = [](const std::filesystem::path& path) {
    return failure_of([&] { read_positions(*connect4_game(), path); });
  };
  CHECK_THAT(refusal_of(folder / "missing.txt"), contains("missing.txt: cannot read"));
  CHECK_THAT(refusal_of(folder.path()), contains("holds no positions"));
  std::filesystem::create_symlink("loop", folder / "loop");
  CHECK_THAT(refusal_of(folder.path()), contains("loop: cannot read"));
}

TEST_CASE("a folder of positions is read in order of name without its hidden files") {
  const GamePtr game = connect4_game();
  const ScratchFolder folder;
  folder.write("c.txt", "\n3\n");
  folder.write("a.txt", "1\n");
  folder.write("b/inner.txt", "2\n");
  folder.write(".DS_Store", "junk");
  folder.write(".git/HEAD", "junk");

  const std::vector<PositionRecord> records = read_positions(*game, folder.path());
  REQUIRE(describe(*game, records) == Texts{"1", "2", "3"});
  CHECK(records[2].source == (folder / "c.txt").string() + ":2");
}

TEST_CASE("a finished game stands for its last turn, and chance's turn is not playable") {
  CHECK(read("1212121\n44\n") == Texts{"121212", "44"});
  const GamePtr game = chance_game();
  CHECK(read("01\n00\n", game) == Texts{"01", ""});
  const ScratchFolder folder;
  CHECK_THAT(failure_of([&] {
               playable_states(*game, read_positions(*game, folder.write("lines", "1")));
             }),
             contains("lines:1: chance is to move"));
}

TEST_CASE("a bad line or file is left out, and the others keep their numbers") {
  const ScratchFolder folder;
  folder.write("a.txt", "44\n448\n45\n");
  folder.write("b.txt", "Dear all,\nhere they are.\n");
  folder.write("c.txt", "1\n");
  const Records records = read_records(*connect4_game(), folder.path());
  REQUIRE(describe(*connect4_game(), records.usable) == Texts{"44", "45", "1"});
  CHECK(records.usable[1].number == 3);
  CHECK(records.usable[2].number == 5);
  REQUIRE(records.rejected.size() == 2);
  CHECK_THAT(records.rejected[0], contains("a.txt:2: move 3, '8'"));
  CHECK_THAT(records.rejected[1], contains("b.txt:1: "));
  folder.write("d.txt", "48\n49\n");
  CHECK(read_records(*connect4_game(), folder.path()).rejected.size() == 4);
}

TEST_CASE("no row of a table whose columns are unknown passes for moves") {
  CHECK_THAT(refusal("4453,3\n4,1\n"), contains("ambiguous"));
  CHECK_THAT(refusal("opening,result\n4,1\n3,2\n"), contains("positions.txt:1: "));
  CHECK(read("4453,3\n123\n4,1\n4,4,5\n") == Texts{"123", "445"});
}

TEST_CASE("a format that is not read is named") {
  const auto [content, format] = GENERATE(table<std::string, std::string>({
      {"<?xml version=\"1.0\"?>\n<games/>", "XML"},
      {"\n<!DOCTYPE html>\n<html>", "HTML"},
      {"(;GM[1];B[aa])", "SGF"},
      {"(;GM[Othello]B[F5];)", "GGF"},
      {"[Event \"?\"]\n1. e4", "PGN"},
      {"[\n {\"moves\": \"44\"}]", "JSON"},
  }));
  CHECK_THAT(refusal(content),
             contains("is " + format + ", a format that is not read for connect4"));
}

}  // namespace
}  // namespace mctsnet
