#include <algorithm>
#include <string>
#include <vector>

#include "games/position_file.h"
#include "games/sgf_syntax.h"
#include "tests/support/catch.h"
#include "tests/support/configured_games.h"
#include "tests/support/failure.h"
#include "tests/support/outside_data.h"
#include "tests/support/scratch_folder.h"

namespace mctsnet {
namespace {

GamePtr go_of_size(int size) { return configured_game("go", fmt::format("{{size: {}}}", size)); }

Records read_sgf(const Game& game, std::string_view text) {
  const ScratchFolder folder;
  return read_records(game, folder.write("games.SGF", text));
}

PositionRecord only_record(std::string_view text, int size = 5) {
  const Records records = read_sgf(*go_of_size(size), text);
  CAPTURE(records.rejected);
  REQUIRE(records.rejected.empty());
  REQUIRE(records.usable.size() == 1);
  return records.usable[0];
}

std::string line_of(std::string_view text, int size = 5) {
  return line_text(*go_of_size(size), only_record(text, size).line);
}

/// "LINE: REASON".
std::string rejection_of(std::string_view text, int size = 5) {
  const Records records = read_sgf(*go_of_size(size), text);
  REQUIRE(records.usable.empty());
  REQUIRE(records.rejected.size() == 1);
  constexpr std::string_view kFile = "games.SGF:";
  return records.rejected[0].substr(records.rejected[0].find(kFile) + kFile.size());
}

std::string repeated(std::string_view part, int times) {
  std::string text;
  for (int time = 0; time < times; ++time) text += part;
  return text;
}

TEST_CASE("SGF gives the main line of a game") {
  CHECK(line_of("(;SZ[5];B[aa];W[eb])") == "A5E4");
  CHECK(line_of("(;SZ[5];B[aa](;W[bb](;B[cc])(;B[dd]))(;W[ee];B[aa]))") == "A5B4C3");
  CHECK(line_of(R"((;SZ[5]C[a \] (;B[cc\]) \\];B[aa]))") == "A5");
  CHECK(line_of("(\r\n ; SiZe [5:5]\r\n;Black[aa] ;White\t[ BB ]\r\n)") == "A5B4");
  CHECK(line_of("From: a friend (by mail)\n(SZ[5];B[aa])\nRegards") == "A5");
  CHECK(line_of("(;KM[375];B[ss];W[tt];B[aa];W[];B[];W[])", 19) == "T1,pass,A19,pass,pass");
}

TEST_CASE("SGF sets up handicap and other stones") {
  const PositionRecord handicap = only_record("(;SZ[5]HA[2]AB[bb][dd];W[cc])");
  CHECK(line_text(*go_of_size(5), handicap.line) == "[...../.X.../...../...X./..... w]C3");
  CHECK(handicap.line.ply() == 3);
  CHECK(handicap.game->implied_moves.empty());
  CHECK(line_of("(;SZ[3]AB[aa:cb];AE[bb]AW[cc]PL[W])", 3) == "[XXX/X.X/..O w]");
  CHECK(line_of("(;SZ[3]HA[2]AB[ac][ca])", 3) == "[..X/.../X.. w]");
}

TEST_CASE("SGF puts a pass between two moves of one colour") {
  const PositionRecord record = only_record("(;SZ[5];W[aa];B[bb];B[cc];W[];B[dd])");
  CHECK(line_text(*go_of_size(5), record.line) == "passA5B4passC3passD2");
  CHECK(record.game->implied_moves == std::vector{0, 3});
}

TEST_CASE("SGF results name the winner or a draw or nothing") {
  const auto returns = [](std::string_view result) {
    return only_record(fmt::format("(;SZ[5]{};B[aa])", result)).game->returns;
  };
  for (const char* result : {"RE[B+R]", "RE[b + 0.5]", "RE[Black wins]", "RE[黒中押し勝ち]"}) {
    CHECK(returns(result) == zero_sum(0, 1));
  }
  for (const char* result : {"RE[W+Time]", "REsult[W+]", "RE[白中盘胜]"}) {
    CHECK(returns(result) == zero_sum(1, 1));
  }
  for (const char* result : {"RE[0]", "RE[Draw]"}) CHECK(returns(result) == PlayerValues{});
  for (const char* result : {"", "RE[]", "RE[?]", "RE[Void]", "RE[Both lost]"}) {
    CHECK_FALSE(returns(result).has_value());
  }
}

TEST_CASE("SGF is decoded before its brackets are read") {
  const auto title = [](std::string_view charset, std::string_view name) {
    const PositionRecord record =
        only_record(fmt::format("(;SZ[5]GN[{}];B[aa]{};W[bb])", name, charset));
    CHECK(record.line.moves == std::vector{0, 6});
    return record.title;
  };
  // The second bytes of these letters are '\' and ']'.
  CHECK(title("CA[Shift_JIS]", "\x83\x5D\x8C\xE9\x95\x5C") == "ゾ碁表");
  CHECK(title("CA[gb2312]", "\xCE\xA7\xC6\xE5\x81\x5C") == "围棋乗");
  CHECK(title("CA[Big5]", "\xA5\x5C") == "功");
  CHECK(title("CA[EUC-KR]", "\xB9\xD9\xB5\xCF") == "바둑");
  CHECK(title("", "caf\xE9") == "café");
  CHECK(title("CA[Shift_JIS]", "囲碁") == "囲碁");

  // The first move would pass for a part of the title.
  const std::string japanese = "(;SZ[5]GN[\x8C\xE9\x95\x5C];B[aa]";
  CHECK_THAT(rejection_of(japanese + ";W[bb])"), contains("ambiguous"));
  for (const char* charset : {"CA[UTF-8])", "CA[no such set])"})
    CHECK_THAT(rejection_of(japanese + charset), contains("not text in the set that CA names"));

  std::string utf16 = "\xFF\xFE";
  for (const char letter : std::string_view("(;SZ[5];B[aa])")) utf16 += {letter, '\0'};
  CHECK(line_of(utf16) == "A5");
  CHECK(line_of("\xEF\xBB\xBF(;SZ[5];B[aa])") == "A5");
}

TEST_CASE("SGF that cannot be used is rejected with its line and reason") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"(;\nSZ[9])", "2: the board size is 9, but game.size is 5"},
      {"(;B[aa])", "1: with no SZ the board size is 19, but game.size is 5"},
      {"(;GM[11]SZ[5])", "1: GM[11] is not Go"},
      {"(;SZ[5];B[aa]\n;W[aa])", "2: move 2, W[aa] at A5, is illegal: the point is occupied"},
      {"(;SZ[5]AB[ab][ba];W[aa])", "1: move 1, W[aa] at A5, is illegal: it is suicide"},
      {"(;SZ[5]AB[ab]AW[aa][bb][ca];B[ba];W[aa])",
       "1: move 2, W[aa] at A5, is illegal: it retakes a ko at once"},
      {"(;SZ[5];B[af])", "1: B[af] is no point of a 5x5 board"},
      {"(;SZ[5];B[aa];AW[bb])", "1: AW[bb] changes the board after move 1"},
      {"(;SZ[5]AB[aa]AW[ab][ba])", "1: the stone set up at A5 has no liberty"},
      {"(;SZ[5]HA[2];W[aa])", "1: HA[2] has no AB to say where the stones are"},
      {"(;SZ[5]PL[red])", "1: PL[red] names neither colour"},
      {"(;SZ[5]\n;B[aa]", "1: the game's '(' is never closed"},
      {"(;SZ[5]\nC[cut\nshort", "2: the '[' of C is never closed"},
      {"(;SZ[5];B;W[aa])", "1: 'B' has no value"},
      {"(;SZ[5];b[aa])", "1: 'b[' has no name in capitals"},
      {"(;SZ[5];B[aa]])", "1: ']' stands outside any property"},
      {"(;SZ[5];B[aa]);W[bb])", "1: a node follows the game's last ')'"},
      {"", "1: no game begins with '(;'"},
      {std::string(4, '\0'), " not a text file"},
  };
  for (const auto& [text, reason] : cases) CHECK(rejection_of(text) == reason);
  CHECK_THAT(rejection_of("(;SZ[2]RU[Tromp-Taylor];B[ab];W[ba];B[bb];W[aa];B[ab];W[bb];B[ab])", 2),
             contains("move 7, B[ab] at A1, is illegal: it repeats an earlier board"));
}

TEST_CASE("SGF follows a game's own rules, from a fresh set-up where ours end") {
  const auto parts_of = [](std::string_view text, int size) {
    const PositionRecord record = only_record(text, size);
    REQUIRE(record.game->earlier_parts.size() == 1);
    return line_text(*go_of_size(size), record.game->earlier_parts[0].line) + ' ' +
           line_text(*go_of_size(size), record.line);
  };
  CHECK(parts_of("(;SZ[3];B[bb];W[];B[];B[aa])", 3) == "B2passpass [.../.X./... b]A3");
  CHECK(parts_of("(;SZ[2]RU[Japanese];B[ab];W[ba];B[bb];W[aa];B[ab];W[bb];B[ab])", 2) ==
        "A1B2B1A2A1B1 [OO/.O b]A1");
  const std::string suicide = "]AB[ab][bb][ca]AW[aa];W[ba];B[cc])";
  CHECK(parts_of("(;SZ[3]RU[NZ" + suicide, 3) == "[O.X/XX./... w] [..X/XX./... b]C1");
  CHECK_THAT(rejection_of("(;SZ[3]RU[Japanese" + suicide, 3), contains("it is suicide"));
  CHECK(only_record("(;SZ[5];B[aa];W[];B[])").game->returns == zero_sum(0, 1));
}

TEST_CASE("SGF goes on to the next game after a bad one") {
  const Records records = read_sgf(*go_of_size(5),
                                   "(;SZ[5]GN[one];B[aa])\n"
                                   "(;SZ[5];B[aa]?(;W[bb])(;W[cc]))\n"
                                   "(;SZ[5];B[aa];W\n"
                                   "(;SZ[5]PB[two]PW[three];B[bb])(;SZ[9])");
  REQUIRE(records.usable.size() == 2);
  CHECK(records.usable[0].title == "one");
  CHECK(records.usable[1].title == "two - three");
  CHECK(records.usable[1].source.ends_with("games.SGF:4"));
  CHECK(records.rejected.size() == 3);
}

TEST_CASE("SGF is read up to its limits and no further") {
  const auto nested = [](int depth) {
    return "(;SZ[5]" + repeated("(;", depth - 1) + "B[aa]" + repeated(")", depth);
  };
  CHECK(line_of(nested(sgf::kMaxNesting)) == "A5");
  CHECK_THAT(rejection_of(nested(sgf::kMaxNesting + 1)), contains("limit of 10000"));
  const auto commented = [](int values) { return "(;SZ[5]C" + repeated("[]", values - 1) + ")"; };
  CHECK(line_of(commented(sgf::kMaxMainLineValues)).empty());
  CHECK_THAT(rejection_of(commented(sgf::kMaxMainLineValues + 1)), contains("limit of 100000"));
}

TEST_CASE("SGF with too many games is not read", "[slow]") {
  CHECK_THAT(rejection_of(repeated("(;?)", 250'001)), contains("limit of 250000 games"));
}

TEST_CASE("SGF that is written reads back with its setups and results") {
  const GamePtr game = configured_game("go", "{size: 3, komi: 0, ko: simple}");
  const Notation& notation = *game->notation();
  CHECK(notation.write(std::vector{parse_line(*game, "[X../.../..O w]B3 pass")}) ==
        "(;GM[1]FF[4]CA[UTF-8]SZ[3]KM[0]RU[Chinese]\nAB[aa]AW[cc]PL[W]\n;W[ba];B[])\n");

  Rng rng(1);
  std::vector<Line> lines;
  std::vector<PlayerValues> returns;
  for (int index = 0; index < 100; ++index) {
    for (const char* origin : {"", "[.../.../... w]", "[X../.O./... b]"}) {
      Line& line = lines.emplace_back(parse_line(*game, origin));
      PlayerValues& total = returns.emplace_back();
      while (!game->is_over(line.state)) {
        total += line.play(*game, random_action(*game, line.state, rng));
      }
    }
  }
  const ScratchFolder folder;
  const Records records =
      read_records(*game, folder.write("games" + notation.extension(), notation.write(lines)));
  REQUIRE(records.usable.size() == lines.size());
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const PositionRecord& record = records.usable[index];
    REQUIRE(line_text(*game, record.line) == line_text(*game, lines[index]));
    REQUIRE(std::ranges::equal(record.line.state, lines[index].state));
    REQUIRE(record.game->returns == returns[index]);
  }
}

TEST_CASE("SGF from servers and editors is read", "[.outside]") {
  const auto data = outside_data();
  if (!data) return;
  struct Expected {
    const char* folder;
    int size;
    std::size_t usable;
    std::size_t rejected;
  };
  for (const auto& [folder, size, usable, rejected] : {Expected{"9x9", 9, 1864, 0},
                                                       {"19x19", 19, 191, 0},
                                                       {"oddities", 19, 111, 2},
                                                       {"oddities", 9, 1, 112}}) {
    const Records records = read_records(*go_of_size(size), *data / "sgf" / folder);
    CAPTURE(folder, size);
    CHECK(records.usable.size() == usable);
    CHECK(records.rejected.size() == rejected);
  }
}

}  // namespace
}  // namespace mctsnet
