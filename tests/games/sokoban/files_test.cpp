// Sokoban's collections, setups and solutions.
#include "games/position_file.h"
#include "tests/support/catch.h"
#include "tests/support/configured_games.h"
#include "tests/support/failure.h"
#include "tests/support/outside_data.h"
#include "tests/support/positions.h"
#include "tests/support/scratch_folder.h"

namespace mctsnet {
namespace {

const std::string kBoard =
    "  ####\n"
    "###  #\n"
    "#+$* #\n"
    "#    #\n"
    "######\n";

std::vector<PositionRecord> read_text(const Game& game, const std::string& text,
                                      const std::string& name = "levels.txt") {
  const ScratchFolder folder;
  return read_positions(game, folder.write(name, text));
}

TEST_CASE("sokoban: a board reads the same in each of its forms") {
  const GamePtr game = configured_game("sokoban");
  const std::vector<std::string> forms{
      kBoard,
      "__####\n###--#\n#+$*-#\n#----#\n######",
      "\xEF\xBB\xBF  #### \r\n###  #\t\r\n#+$* # ; a note\r\n#    #\r\n######\r\n\x1A",
      "     ####\n   ###  #\n   #PbB #\n   #    #\n   ######\n",
      "\xC2\xA0\xC2\xA0####\n###  #\n#+$* #\n#    #\n######\n",
      "2-4#|3#2-#|#+$*-#|#4-#|6#\n",
      "2-2(2#)|3#2-#|\n#+$*-#\n#4-#|3(2(#))|\n",
      "My levels\n##########\n\n# by me, at 3 p.m.\n#1\n" + kBoard + "Author: me\n",
      kBoard + "Comment:\nIt grew from\n#####\n#@$.#\n#####\nComment-End:\n",
      "# a list of moves\n[2-4#|3#2-#|#+$*-#|#4-#|6#] # with none\n"};
  for (const std::string& form : forms) {
    INFO(form);
    const std::vector<PositionRecord> levels = read_text(*game, form);
    REQUIRE(levels.size() == 1);
    CHECK(game->notation()->setup_text(levels[0].line.state) ==
          "--####|###--#|#+$*-#|#----#|######");
  }
}

TEST_CASE("sokoban: titles stand before their boards or after them") {
  const GamePtr game = configured_game("sokoban");
  const auto titles = [&](const std::string& top, const std::string& middle,
                          const std::string& end) {
    const std::vector<PositionRecord> levels =
        read_text(*game, top + kBoard + middle + kBoard + end);
    REQUIRE(levels.size() == 2);
    return levels[0].title + "/" + levels[1].title;
  };
  CHECK(titles("; A set\n; Author: me\n;\n; 1\n\n", "\n; 2\n\n", "") == "1/2");
  CHECK(titles("Prose.\n\nLevel 1\n", "\nLevel 2\n'Attic'\n", "") == "Level 1/Level 2 'Attic'");
  CHECK(titles("Title: A set\n\n", "ID: 1\nTitle: One\n\n", "title: Two\n") == "One/Two");
  CHECK(titles("Title: One\nAuthor: me\n", "\nTitle: Two\n", "") == "One/Two");
  CHECK(titles("", "\n", "") == "/");
}

TEST_CASE("sokoban: a bad level is left out, by file, line and cause") {
  const GamePtr game = configured_game("sokoban");
  const auto failure = [&](const std::string& board) {
    const ScratchFolder folder;
    const Records records = read_records(
        *game, folder.write("levels.txt", kBoard + "\n" + board + "\n\nLast\n" + kBoard));
    REQUIRE(records.usable.size() == 2);
    CHECK(records.usable[1].title == "Last");
    CHECK(records.usable[1].number == 3);
    return records.rejected.at(0);
  };
  CHECK_THAT(failure("#####\n# $.#\n#####\n"),
             contains("levels.txt:7: the level needs one player"));
  CHECK_THAT(failure("6#|#@$.@#|6#"), contains("one player, but has 2"));
  CHECK_THAT(failure("6#|#@$$.#|6#"), contains("as many goals as boxes"));
  CHECK_THAT(failure("#####\n#@$.#\n## ##\n"), contains(":7: the level's walls do not enclose"));
  CHECK_THAT(failure("######\n#@$x.#\n######\n"), contains(":8: 'x' is none of"));
  CHECK_THAT(failure("######\n#@$\t.#\n######\n"), contains(":8: a tab"));
  CHECK_THAT(failure_of([&] { read_text(*game, "\n#####\n", "cut.sok"); }), contains(":2:"));
  CHECK_THAT(failure("5#|#@$.#|5(#"), contains("brackets"));
  CHECK_THAT(failure("5#||#@$.#|5#"), contains("no wall"));
  CHECK_THAT(failure("5#|#@$.#|0#"), contains("length 0"));
  CHECK_THAT(failure_of([&] { read_text(*game, "5#|#3-#|5#", "EMPTY.SOK"); }), contains("player"));
  CHECK_THAT(failure_of([&] { parse_line(*game, "[]"); }), contains("empty"));
  CHECK_THAT(failure_of([&] { parse_line(*game, "[5#|#@$.#|5]"); }), contains("nothing to repeat"));
}

TEST_CASE("sokoban: levels are read and solved up to the stated limits, and refused beyond") {
  const GamePtr game = configured_game("sokoban");
  const auto hall = [](int rows) { return fmt::format("44#|#@$39-.#|{}(#42-#|)44#", rows - 3); };
  CHECK(solvers_for(game)()->score(read_text(*game, hall(56)).at(0).line.state) == 40);

  const auto failure = [&](const std::string& text) {
    return failure_of([&] { read_text(*game, text); });
  };
  CHECK_THAT(failure(hall(57)), contains("beyond the limit of 2496"));
  CHECK_THAT(failure("256#|#@$.252#|256#"), contains("255 rows or columns"));
  CHECK_THAT(failure("99999999999999999999#|#@$.#"), contains("longer than the limit"));
  CHECK_THAT(failure("99(99(99(99(#@$.#))))"), contains("longer than the limit"));
  CHECK_THAT(failure(std::string(10'000, '(') + "#@$.#"), contains("nested more than 8"));
}

TEST_CASE("sokoban: boxes that can never move may be a level's wall") {
  const GamePtr game = configured_game("sokoban");
  const State level = read_text(*game, "######\n#@$.**\n#   **\n######\n").at(0).line.state;
  CHECK(solvers_for(game)()->score(level) == 1);
  CHECK(game->draw(read_text(*game, "*****\n*@$.*\n*****\n").at(0).line.state) ==
        game->draw(read_text(*game, "*****\n#####\n#@$.#\n#####\n*****\n").at(0).line.state));
  CHECK_THAT(failure_of([&] { read_text(*game, "######\n#@$.* \n#   ##\n######\n"); }),
             contains("do not enclose"));
}

TEST_CASE("sokoban: moves may be in run-length encoding") {
  const GamePtr game = configured_game("sokoban");
  const std::string level = "[8#|#@-$--.#|#6-#|8#]";
  CHECK(parse_line(*game, level + "2(du) r3R").moves ==
        parse_line(*game, level + "dudurRRR").moves);
  CHECK_THAT(failure_of([&] { parse_line(*game, level + "3 r"); }), contains("nothing to repeat"));
  CHECK_THAT(failure_of([&] { parse_line(*game, level + "999(999(du))"); }), contains("limit"));
}

TEST_CASE("sokoban: levels are read from XML, whatever the file is called") {
  const GamePtr game = configured_game("sokoban");
  const std::string xml = R"(<?xml version="1.0" encoding="ISO-8859-1"?>
<SokobanLevels><Title>#@$.#</Title><LevelCollection>
<Level Id="Open"><L>#@$.#</L></Level>
<Level Id="Caf)"
                          "\xE9"
                          R"( &amp; co"><L>  ####</L><L>###  #</L><L>#+$* #</L><!-- a note -->
<L>#&#32;   #</L><L>######</L></Level>
</LevelCollection></SokobanLevels>)";
  for (const char* name : {"levels.slc", "levels.xml"}) {
    const std::vector<PositionRecord> levels = read_text(*game, xml, name);
    REQUIRE(levels.size() == 1);
    CHECK(levels[0].line.state == read_text(*game, kBoard)[0].line.state);
    CHECK(levels[0].title == "Café & co");
    CHECK(levels[0].source.ends_with(":4"));
  }
  CHECK_THAT(failure_of([&] { read_text(*game, xml.substr(0, 150), "cut.slc"); }),
             contains("cut.slc:4: bad XML"));
}

TEST_CASE("sokoban: solutions are written as LURD, in a file that reads back") {
  const GamePtr game = configured_game("sokoban");
  const std::vector<Line> lines{parse_line(*game, "[6#|#----#|#@$--#|#--.-#|6#]rUrd"),
                                Line::from(game->level(5)), Line{.state = game->start()}};
  CHECK(game->notation()->solution_text(lines[0]) == "RurD");
  const std::string text = game->notation()->write(lines);
  CHECK_THAT(text, contains("Solution\nRurD\n"));

  const std::vector<PositionRecord> levels = read_text(*game, text, "out.sok");
  REQUIRE(levels.size() == lines.size());
  for (std::size_t level = 0; level < levels.size(); ++level) {
    CHECK(std::ranges::equal(levels[level].line.state, lines[level].first_state(*game)));
    CHECK(levels[level].title == std::to_string(level + 1));
  }
}

TEST_CASE("sokoban: a level with boxes outside its walls is written so that it reads back") {
  const GamePtr game = configured_game("sokoban");
  const std::string board = GENERATE("*|5#|#@$.#|5#", "5#|#@$.#|5#|-*", "5#|#@$.#|5#|*-.-$");
  const Line level = parse_line(*game, "[" + board + "]");
  const std::vector<PositionRecord> levels =
      read_text(*game, game->notation()->write(std::span(&level, 1)), "out.sok");
  REQUIRE(levels.size() == 1);
  CHECK(std::ranges::equal(levels[0].line.state, level.state));
}

TEST_CASE("sokoban: published collections are read whole", "[.outside]") {
  const auto data = outside_data();
  if (!data) return;
  const GamePtr game = configured_game("sokoban");
  const auto read = [&](const char* name) {
    return read_positions(*game, *data / "sokoban" / name);
  };

  const std::vector<PositionRecord> microban = read("classic/Microban.txt");
  const std::vector<PositionRecord> copy = read("classic/microban_sneezingtiger.txt");
  REQUIRE(microban.size() == 155);
  REQUIRE(copy.size() == 155);
  for (std::size_t level = 0; level < microban.size(); ++level) {
    CHECK(game->draw(copy[level].line.state) == game->draw(microban[level].line.state));
    CHECK(copy[level].title.starts_with(fmt::format("Level {}", level + 1)));
    CHECK(microban[level].title.starts_with(std::to_string(level + 1)));
  }
  CHECK(read("classic/Microban_II.txt").size() == 135);
  CHECK(read("classic/picolevels.txt").at(44).title == "Level 45");

  const std::vector<PositionRecord> boxoban = read("boxoban/test");
  CHECK(boxoban.size() == 1000);
  CHECK_NOTHROW(check_networks_fit(*game, boxoban));
}

}  // namespace
}  // namespace mctsnet
